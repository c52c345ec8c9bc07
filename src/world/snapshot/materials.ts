import { colourOf, signatureOfColour, type State } from './state.ts'

/** The page's canvases give, by this method, an image of themselves that will not change. It draws nothing yet. */
const STILL = Symbol.for('vitest-playthrough.still')

export interface MaterialState extends State {
  map: TextureState | undefined
}

interface TextureState extends State {
  version: number
  image: unknown
  /** The size of its pixels, if they have been copied more than once. */
  bytes: number
}

/** Gives the state of a material, which is the last one again for as long as the material stays the same. */
export class MaterialStates {
  readonly #materials = new WeakMap<object, MaterialState>()
  readonly #textures = new WeakMap<object, TextureState>()

  of(material: any): MaterialState {
    const map = material.map ? this.#ofTexture(material.map) : undefined
    const signature = signatureOfMaterial(material) + (map?.signature ?? 0)
    const latest = this.#materials.get(material)
    if (latest?.signature === signature && latest.map === map) return latest
    const state = {
      source: material,
      signature,
      map,
      color: colourOf(material.color),
      emissive: colourOf(material.emissive),
      emissiveIntensity: material.emissiveIntensity,
      opacity: material.opacity,
      alphaTest: material.alphaTest,
      transmission: material.transmission,
      size: material.size,
      rotation: material.rotation,
      side: material.side,
      blending: material.blending,
      visible: material.visible,
      colorWrite: material.colorWrite,
      transparent: material.transparent,
      depthTest: material.depthTest,
      depthWrite: material.depthWrite,
      vertexColors: material.vertexColors,
      wireframe: material.wireframe,
    }
    this.#materials.set(material, state)
    return state
  }

  #ofTexture(texture: any): TextureState {
    const { version, offset, repeat, center, rotation } = texture
    const signature =
      0.37 * version +
      1.91 * offset.x +
      3.17 * offset.y +
      4.33 * repeat.x +
      6.07 * repeat.y +
      7.41 * center.x +
      8.59 * center.y +
      9.83 * rotation
    const latest = this.#textures.get(texture)
    if (latest?.signature === signature) return latest
    const isRedrawn = latest !== undefined && latest.version !== version
    const state = {
      source: texture,
      signature,
      version,
      image: latest && !isRedrawn ? latest.image : stillOf(texture.image),
      bytes: isRedrawn ? (texture.image?.data?.byteLength ?? 0) : 0,
      offset: { x: offset.x, y: offset.y },
      repeat: { x: repeat.x, y: repeat.y },
      center: { x: center.x, y: center.y },
      rotation,
    }
    this.#textures.set(texture, state)
    return state
  }
}

function signatureOfMaterial(material: any): number {
  const switches =
    (material.visible ? 1 : 0) +
    (material.colorWrite ? 2 : 0) +
    (material.transparent ? 4 : 0) +
    (material.depthTest ? 8 : 0) +
    (material.depthWrite ? 16 : 0) +
    (material.vertexColors ? 32 : 0) +
    (material.wireframe ? 64 : 0)
  return (
    signatureOfColour(material.color) +
    3.07 * signatureOfColour(material.emissive) +
    0.73 * (material.emissiveIntensity ?? 0) +
    1.37 * material.opacity +
    1.79 * material.alphaTest +
    2.23 * (material.transmission ?? 0) +
    4.19 * (material.size ?? 0) +
    4.67 * (material.rotation ?? 0) +
    6.31 * material.side +
    7.57 * material.blending +
    8.93 * switches
  )
}

function stillOf(image: any): unknown {
  if (image?.[STILL]) return image[STILL]()
  if (!ArrayBuffer.isView(image?.data)) return image
  const { width, height, data } = image
  return { width, height, data: data.slice() }
}
