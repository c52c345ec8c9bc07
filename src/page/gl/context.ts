import { NOTE_COPY, type Displayed } from '../canvas/display.ts'
import type { GlContexts } from './context-loss.ts'
import { DEFAULT_ATTRIBUTES, EXTENSIONS, PARAMETERS } from './device.ts'
import type { ProgramSource } from './glsl/verdict.ts'
import { ADDED_IN_WEBGL_2, WEBGL_1 } from './members.ts'
import { blank, readBack, type Reader } from './read-back.ts'

interface Sized {
  width: number
  height: number
}

/** The contexts that a renderer of three's draws a game on. */
export const gameContexts = new WeakSet<object>()

const MOST_TRIAL_PIXELS = 16
const SOURCE = Symbol('source')

interface GlShader {
  stage: 'vertex' | 'fragment'
  [SOURCE]: string
}

interface GlProgram {
  [SOURCE]: ProgramSource
}

/** The GLSL of the shaders that were attached to a program. */
export const sourceOfProgram = (program: object): ProgramSource => (program as GlProgram)[SOURCE]

const constantNames = new Map<number, string>()

/** Constants, and methods that do nothing. Those that would make something give an empty handle. */
function membersOf(list: string): Record<string, unknown> {
  const members = tableOf([])
  for (const [name, value] of list.match(/\S+/g)?.map((entry) => entry.split('=')) ?? []) {
    if (value && !constantNames.has(Number(value))) constantNames.set(Number(value), name)
    if (value) members[name] = Number(value)
    else if (/^(create|fence|getUniformLocation)/.test(name)) members[name] = () => ({})
    else members[name] = name.startsWith('get') ? () => null : () => {}
  }
  return Object.setPrototypeOf(members, Object.prototype) as typeof members
}

/** Every page inherits the same constants, which cannot be changed: defining them for each would slow a boot. */
function tablesOf(list: string) {
  const entries = Object.entries(membersOf(list))
  const constants = entries.filter(([, member]) => typeof member === 'number')
  const over = (base: object) =>
    Object.freeze(Object.setPrototypeOf(tableOf(constants), base) as Record<string, unknown>)
  const methods = entries.filter(([, member]) => typeof member === 'function')
  return { methods, constants: over(Object.prototype), statics: over(Function.prototype) }
}

/** V8 keeps an object with no prototype as a hash table, to which hundreds of members are quickly added. */
function tableOf(entries: [string, unknown][]): Record<string, unknown> {
  const table = Object.create(null) as Record<string, unknown>
  for (const [name, member] of entries) table[name] = member
  return table
}

const VERSIONS = { 1: tablesOf(WEBGL_1), 2: tablesOf(`${WEBGL_1} ${ADDED_IN_WEBGL_2}`) }
const TWO = VERSIONS[2].constants

/** Another library, such as a 2D engine, may show three's canvas as a texture. The image is the last argument. */
const noteCopy = (...args: unknown[]) => (args.at(-1) as Partial<Displayed> | null)?.[NOTE_COPY]?.()

/** A context on which every call succeeds and nothing is drawn. */
function defineContext(version: 1 | 2, reader: Reader, all: GlContexts) {
  const { methods, constants, statics } = VERSIONS[version]
  class Context {
    readonly canvas: Sized
    drawingBufferColorSpace = 'srgb'
    unpackColorSpace = 'srgb'
    #isOnCanvas = true
    #hasRead = false
    readonly #attributes: object
    readonly #extensions = new Map<string, object>()

    constructor(canvas: Sized, asked?: Record<string, unknown>) {
      this.canvas = canvas
      const entries = Object.entries(DEFAULT_ATTRIBUTES).map(([name, value]) => [name, asked?.[name] ?? value])
      this.#attributes = Object.fromEntries(entries)
      all.add(this)
    }

    get drawingBufferWidth() {
      return all.isLost(this) ? 0 : this.canvas.width
    }
    get drawingBufferHeight() {
      return all.isLost(this) ? 0 : this.canvas.height
    }
    isContextLost() {
      return all.isLost(this)
    }
    getError() {
      return all.takeError(this) ? TWO.CONTEXT_LOST_WEBGL : 0
    }
    getSupportedExtensions() {
      return all.isLost(this) ? null : Object.keys(EXTENSIONS[version])
    }
    bindFramebuffer(_target: number, framebuffer: object | null) {
      this.#isOnCanvas = !framebuffer
    }
    readPixels(x: number, y: number, width: number, height: number, _format: number, _type: number, into: unknown) {
      // A text library copies out the whole of its own canvas of glyphs, only to put it back after a resize.
      const isWhole = x === 0 && y === 0 && width === this.canvas.width && height === this.canvas.height
      const isAtlas = isWhole && width * height > 1 && this.#isOnCanvas && !gameContexts.has(this)
      // It first reads a few pixels to learn whether it can use the GPU at all, and does without if that throws.
      const isFew = width * height > 1 && width * height <= MOST_TRIAL_PIXELS
      const isTrial = isFew && !this.#hasRead && !this.#isOnCanvas && !gameContexts.has(this)
      if (!isAtlas) {
        this.#hasRead = true
        readBack(reader, 'gl.readPixels', { isTrial })
      }
      blank(into)
    }
    getContextAttributes() {
      return all.isLost(this) ? null : { ...this.#attributes }
    }
    getExtension(name: string) {
      if (all.isLost(this) || !Object.hasOwn(EXTENSIONS[version], name)) return null
      if (!this.#extensions.has(name)) {
        const members = name === 'WEBGL_lose_context' ? all.extensionOf(this) : membersOf(EXTENSIONS[version][name])
        this.#extensions.set(name, members)
      }
      return this.#extensions.get(name)
    }
    getParameter(constant: number) {
      if (all.isLost(this)) return null
      const name = constantNames.get(constant) ?? ''
      const language = version === 1 ? '1.0' : '3.00'
      if (name === 'VERSION') return `WebGL ${version}.0 (OpenGL ES ${version + 1}.0 Chromium)`
      if (name === 'SHADING_LANGUAGE_VERSION') return `WebGL GLSL ES ${language} (OpenGL ES GLSL ES Chromium)`
      if (name === 'VIEWPORT' || name === 'SCISSOR_BOX')
        return Int32Array.of(0, 0, this.canvas.width, this.canvas.height)
      return PARAMETERS[name] ?? null
    }
  }

  const answers = {
    checkFramebufferStatus: () => TWO.FRAMEBUFFER_COMPLETE,
    clientWaitSync: () => TWO.ALREADY_SIGNALED,
    getAttribLocation: () => 0,
    getProgramInfoLog: () => '',
    getProgramParameter: (_: object, name: number) => (constantNames.get(name)?.startsWith('ACTIVE_') ? 0 : true),
    getShaderInfoLog: () => '',
    getShaderParameter: () => true,
    getShaderPrecisionFormat: () => ({ rangeMin: 127, rangeMax: 127, precision: 23 }),
    getShaderSource: () => '',
    getSyncParameter: () => TWO.SIGNALED,
    getUniformBlockIndex: () => 0,
    texImage2D: noteCopy,
    texSubImage2D: noteCopy,
    getBufferSubData(_target: number, _offset: number, into: unknown) {
      readBack(reader, 'gl.getBufferSubData')
      blank(into)
    },
    createShader: (type: number): GlShader => ({
      stage: type === TWO.VERTEX_SHADER ? 'vertex' : 'fragment',
      [SOURCE]: '',
    }),
    createProgram: (): GlProgram => ({ [SOURCE]: { vertex: '', fragment: '', webgl: version } }),
    shaderSource(shader: GlShader, source: string) {
      shader[SOURCE] = source
    },
    attachShader(program: GlProgram, shader: GlShader) {
      program[SOURCE][shader.stage] = shader[SOURCE]
    },
  }
  for (const [name, method] of methods) {
    if (!Object.hasOwn(Context.prototype, name))
      Reflect.set(Context.prototype, name, Reflect.get(answers, name) ?? method)
  }
  Object.setPrototypeOf(Context.prototype, constants)
  // Old versions of three tell the two apart by the name of the constructor.
  const value = version === 1 ? 'WebGLRenderingContext' : 'WebGL2RenderingContext'
  Object.defineProperty(Context.prototype, Symbol.toStringTag, { value })
  return Object.setPrototypeOf(Object.defineProperty(Context, 'name', { value }), statics) as GlClass
}

export type GlClass = new (canvas: Sized, attributes?: Record<string, unknown>) => object

/** The two context classes, for one page: debugging tools patch their prototypes. */
export function defineGlContexts(
  reader: Reader,
  all: GlContexts,
): Record<'WebGLRenderingContext' | 'WebGL2RenderingContext', GlClass> {
  return { WebGLRenderingContext: defineContext(1, reader, all), WebGL2RenderingContext: defineContext(2, reader, all) }
}
