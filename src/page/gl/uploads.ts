import type { Tab } from '../tab.ts'
import { describeDraw, type Drawn, type Renderer } from './three.ts'

// What makes three throw as it sends an object to the GPU (WebGLObjects.js, WebGLAttributes.js and WebGLMaterials.js).

type Attribute = Record<string, any>

/** Looking at every object costs many times what a render otherwise does here, so it is done only this often. */
const RENDERS_PER_INSPECTION = 120
/** Before this release, three sent an array of another length or type to WebGL, which only warns. */
const FIRST_STRICT_REVISION = 159
const UNSUPPORTED_ARRAY = /^(Float64|Big)/

/** The attributes of a geometry, or those that an instanced mesh has of its own. */
function attributesOf(owner: Drawn): [string, Attribute][] {
  const all = Object.entries<Attribute>(owner.attributes ?? {})
  for (const name of ['index', 'instanceMatrix', 'instanceColor']) all.push([name, owner[name]])
  return all.filter(([, attribute]) => attribute)
}

function missingPartOf({ geometry, material, isSkinnedMesh, skeleton }: Drawn): string | undefined {
  if (!geometry) return 'geometry'
  if (!material) return 'material'
  if (isSkinnedMesh && !skeleton) return 'skeleton'
}

const bufferOf = (attribute: Attribute): Attribute =>
  attribute.isInterleavedBufferAttribute ? attribute.data : attribute

/** Inspects objects when they are new, when one of their attributes has grown or shrunk, and from time to time. */
export class Uploads {
  readonly #tab: Tab
  readonly #isStrict: boolean
  readonly #sent = new WeakMap<Attribute, { version: number; size: number }>()
  readonly #watched = new WeakSet<object>()
  /** The attributes whose `needsUpdate` has been set since the last render. */
  readonly #updated = new Set<Attribute>()
  /** How many more renders of a scene will pass without an inspection. */
  #waits = new WeakMap<Drawn, { renders: number }>()

  constructor(renderer: Renderer, tab: Tab) {
    // three writes its release on the canvas.
    const engine: string = renderer.domElement.getAttribute?.('data-engine') ?? ''
    this.#isStrict = Number(/r(\d+)/.exec(engine)?.[1]) >= FIRST_STRICT_REVISION
    this.#tab = tab
  }

  /** Whether all of a scene is to be inspected in the render that begins. */
  isDue(scene: Drawn): boolean {
    if (this.#updated.size > 0) {
      for (const buffer of this.#updated) {
        if (this.#isResized(buffer)) this.#waits = new WeakMap()
        // three forgets the ranges that it has sent, so a game that adds one on each frame never has to.
        buffer.clearUpdateRanges?.()
      }
      this.#updated.clear()
    }
    const wait = this.#waits.get(scene)
    if (wait && --wait.renders > 0) return false
    this.#waits.set(scene, { renders: RENDERS_PER_INSPECTION })
    return true
  }

  /** Throws where three does. */
  inspect(scene: Drawn, objects: Drawn[]): void {
    for (const object of objects) {
      const error =
        this.#errorInParts(scene, object) ??
        this.#errorInAttributes(object, object.geometry) ??
        (object.isInstancedMesh ? this.#errorInAttributes(object, object) : undefined)
      if (!error) continue
      // three throws again on each render, until the game mends it.
      this.#waits.delete(scene)
      throw error
    }
  }

  #error(name: 'Error' | 'TypeError', object: Drawn, problem: string): Error {
    return new this.#tab.window[name](`three cannot draw ${describeDraw(object)}: ${problem}.`)
  }

  #errorInParts(scene: Drawn, object: Drawn): Error | undefined {
    const missing = missingPartOf(object)
    if (missing) return this.#error('TypeError', object, `its \`${missing}\` is ${object[missing]}`)
    const { visible, isShaderMaterial, color, map, fog } = object.material
    if (!visible || isShaderMaterial || !color || scene.overrideMaterial) return
    if (map && !map.matrix && !map.isWebGLRenderTarget)
      return this.#error('TypeError', object, "its material's `map` is not a texture")
    if (fog && scene.fog && !scene.fog.color) return this.#error('TypeError', object, "the scene's `fog` is not a fog")
  }

  #errorInAttributes(object: Drawn, owner: Drawn): Error | undefined {
    for (const [name, attribute] of attributesOf(owner)) {
      const buffer = bufferOf(attribute)
      if (buffer.isGLBufferAttribute) continue
      if (!('array' in Object(buffer)))
        return this.#error('TypeError', object, `its attribute \`${name}\` is not a BufferAttribute`)
      const sent = this.#sent.get(buffer)
      // A game may drop an array once it has been sent.
      if (!this.#isStrict || !buffer.array || sent?.version === buffer.version) continue
      const problem = this.#problemOf(buffer)
      if (problem) return this.#error('Error', object, `its attribute \`${name}\` ${problem}`)
      this.#sent.set(buffer, { version: buffer.version, size: buffer.array.byteLength })
      this.#watchUpdates(buffer)
    }
    this.#watchDisposal(owner)
  }

  #problemOf(buffer: Attribute): string | undefined {
    if (this.#isResized(buffer))
      return 'has an array of another size than at first. Resizing buffer attributes is not supported'
    const type = ArrayBuffer.isView(buffer.array) ? Reflect.get(buffer.array, Symbol.toStringTag) : 'plain array'
    if (type === 'plain array' || UNSUPPORTED_ARRAY.test(type)) return `holds a ${type}, which WebGL does not take`
  }

  #isResized(buffer: Attribute): boolean {
    const sent = this.#sent.get(buffer)
    return sent !== undefined && sent.size !== buffer.array?.byteLength
  }

  #watchUpdates(buffer: Attribute) {
    let owner = buffer
    while (owner && !Object.hasOwn(owner, 'needsUpdate')) owner = Object.getPrototypeOf(owner)
    if (!owner || this.#watched.has(owner)) return
    this.#watched.add(owner)
    const { set } = Object.getOwnPropertyDescriptor(owner, 'needsUpdate') as { set?: (value: boolean) => void }
    const [sent, updated] = [this.#sent, this.#updated]
    this.#tab.patch(owner, {
      set needsUpdate(value: boolean) {
        set?.call(this, value)
        if (sent.has(this)) updated.add(this)
      },
    })
  }

  /** After `dispose`, attributes are sent anew, at any size. */
  #watchDisposal(resource: Drawn) {
    if (this.#watched.has(resource)) return
    this.#watched.add(resource)
    resource.addEventListener('dispose' as never, () => {
      for (const [, attribute] of attributesOf(resource)) this.#sent.delete(bufferOf(attribute))
    })
  }
}
