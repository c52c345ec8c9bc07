import { wrap, type Frame } from '../frame.ts'
import { Commands, type Target } from './commands.ts'

type Gl = WebGL2RenderingContext

/** These neither depend on an earlier command nor draw, so they are run at once. */
const INDEPENDENT =
  /^(create|getShader|getProgram|getActive|getAttribLocation|getUniform(Location|Block|Indices)|getSupported|getContextAttributes|(shaderSource|compileShader|attachShader|detachShader|deleteShader|linkProgram|bindAttribLocation|transformFeedbackVaryings|isContextLost)$)/
/** These give nothing back, and can wait. */
const SILENT =
  /^(uniform|bind|use|enable|disable|blend|depth|stencil|color|cull|front|polygon|line|viewport|scissor|vertexAttrib|active|pixelStore|tex|compressedTex|buffer|framebuffer|renderbuffer|generateMipmap|delete|clear(Color|Depth|Stencil)$|drawBuffers|readBuffer|invalidate|sample|hint|flush)/
const DRAWS = /^(draw(Arrays|Elements|RangeElements)|multiDraw)/
const CLEARS = /^(clear$|clearBuffer|blitFramebuffer)/
/** What these measure or write depends on every draw. */
const NEEDS_ALL_DRAWS = /^begin(Query|TransformFeedback)/
const READS_PIXELS = /^(readPixels|copyTex)/

const MOST_QUAD_VERTICES = 6
const MOST_COPIED_BYTES = 8_000_000
const UNKEPT = Symbol('cannot be kept')

interface State {
  commands: Commands
  drawsTo: Target
  readsFrom: Target
  pixels: number
}

export interface Contexts {
  readonly all: Gl[]
  endFrame(): void
  /** Draws the latest frame of every canvas. */
  draw(): void
}

/** Makes each of the frame's WebGL contexts keep back its commands. `onLink` is told of every program. */
export function deferContexts(frame: Frame, onLink: (gl: Gl, program: WebGLProgram) => void): Contexts {
  const { window, faults } = frame
  const states = new Map<Gl, State>()
  const canvases = new WeakMap<object, State>()
  /** The context of each extension. */
  const owners = new WeakMap<object, Gl>()
  const wrapped = new WeakSet<object>()
  const drawCanvas = (canvas: unknown) => canvases.get(canvas as object)?.commands.runAll()

  function stateOf(receiver: object): State {
    const gl = owners.get(receiver) ?? (receiver as Gl)
    if (!states.has(gl)) {
      const commands = new Commands((error) => faults.report(error, 'a WebGL call'))
      states.set(gl, { commands, drawsTo: null, readsFrom: null, pixels: 0 })
      canvases.set(gl.canvas, states.get(gl)!)
    }
    return states.get(gl)!
  }

  /** An argument as it is now, since the game may change it before the command is run. */
  function keep(value: any): unknown {
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value)) return value.slice()
    if (ArrayBuffer.isView(value))
      return 'slice' in value && value.byteLength < MOST_COPIED_BYTES ? (value as Uint8Array).slice() : UNKEPT
    if (value[Symbol.toStringTag]?.startsWith('WebGL')) return value
    const [width, height] = value.getContext ? [value.width, value.height] : [value.videoWidth, value.videoHeight]
    if (!(width * height > 0)) return UNKEPT
    drawCanvas(value)
    const copy = new OffscreenCanvas(width, height)
    copy.getContext('2d', { willReadFrequently: true })!.drawImage(value, 0, 0)
    return copy
  }

  function follow(state: State, name: string, args: any[]) {
    if (name === 'viewport') state.pixels = args[2] * args[3]
    if (name !== 'bindFramebuffer') return
    const { DRAW_FRAMEBUFFER, READ_FRAMEBUFFER } = WebGL2RenderingContext
    if (args[0] !== READ_FRAMEBUFFER) state.drawsTo = args[1] ?? null
    if (args[0] !== DRAW_FRAMEBUFFER) state.readsFrom = args[1] ?? null
  }

  function deferred(name: string, run: Function) {
    const [isDraw, isClear] = [DRAWS.test(name), CLEARS.test(name)]
    const countAt = { drawArrays: 2, drawElements: 1 }[name]
    return function (this: object, ...given: unknown[]) {
      const state = stateOf(this)
      const args = given.map(keep)
      follow(state, name, args)
      if (args.includes(UNKEPT)) {
        state.commands.runOffscreen()
        run.apply(this, given)
      } else if (isDraw || isClear) {
        const isQuad = countAt !== undefined && (args[countAt] as number) <= MOST_QUAD_VERTICES
        const command = { run, receiver: this, args, target: state.drawsTo }
        state.commands.addDraw(command, isClear ? 'clear' : isQuad ? 'quad' : 'mesh', state.pixels)
      } else state.commands.add({ run, receiver: this, args })
    }
  }

  function immediate(name: string, run: Function) {
    const [readsPixels, needsAllDraws] = [READS_PIXELS.test(name), NEEDS_ALL_DRAWS.test(name)]
    return function (this: object, ...args: unknown[]): unknown {
      const { commands, readsFrom } = stateOf(this)
      commands.keepsAll ||= needsAllDraws
      if (readsPixels && readsFrom === null) commands.runAll()
      else commands.runOffscreen()
      return run.apply(this, args)
    }
  }

  function wrapAll(prototype: Record<string, unknown>) {
    if (wrapped.has(prototype)) return
    wrapped.add(prototype)
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof value !== 'function' || /^(constructor|getExtension)$/.test(name) || INDEPENDENT.test(name)) continue
      const canWait = SILENT.test(name) || DRAWS.test(name) || CLEARS.test(name)
      prototype[name] = canWait ? deferred(name, value) : immediate(name, value)
    }
  }

  for (const { prototype } of [window.WebGLRenderingContext, window.WebGL2RenderingContext]) {
    wrapAll(prototype as never)
    wrap<Gl>(prototype, 'getExtension', function (native, name) {
      // With it, a program would be ready after some real time.
      const extension = name === 'KHR_parallel_shader_compile' ? null : native(name)
      if (!extension) return extension
      owners.set(extension, this)
      wrapAll(Object.getPrototypeOf(extension))
      return extension
    })
    wrap<Gl>(prototype, 'linkProgram', function (native, program) {
      native(program)
      onLink(this, program)
    })
    // A fence is passed after some real time too. What the game reads next waits for the GPU by itself.
    wrap<Gl>(prototype, 'clientWaitSync', function () {
      return this.CONDITION_SATISFIED
    })
    wrap<Gl>(prototype, 'getSyncParameter', function (native, sync, name) {
      return name === this.SYNC_STATUS ? this.SIGNALED : native(sync, name)
    })
  }

  const copies: [object, string[]][] = [
    [window.HTMLCanvasElement.prototype, ['toDataURL', 'toBlob']],
    [window.OffscreenCanvas.prototype, ['convertToBlob', 'transferToImageBitmap']],
    [window.CanvasRenderingContext2D.prototype, ['drawImage', 'createPattern']],
    [window.OffscreenCanvasRenderingContext2D.prototype, ['drawImage', 'createPattern']],
    [window, ['createImageBitmap']],
  ]
  for (const [owner, names] of copies) {
    for (const name of names) {
      wrap(owner, name, function (native, ...args) {
        for (const source of [this, args[0]]) drawCanvas(source)
        return native(...args)
      })
    }
  }

  return {
    get all() {
      return [...states.keys()]
    },
    endFrame: () => states.forEach(({ commands }) => commands.endFrame()),
    draw: () => states.forEach(({ commands }) => commands.runAll()),
  }
}
