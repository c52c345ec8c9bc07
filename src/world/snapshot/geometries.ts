import { versionOf, type Attribute } from '../attributes.ts'
import type { State } from './state.ts'

/** An attribute whose numbers are a copy. */
export interface CopiedAttribute extends State {
  version: number
  array: ArrayLike<number>
  /** Its size, if it has been copied more than once. */
  bytes: number
}

/** The game's own attribute stands for one that has never been flagged with `needsUpdate`. Few ever will be. */
type KeptAttribute = Attribute | CopiedAttribute | null | undefined

export interface GeometryState extends State {
  attributes?: State & { position: KeptAttribute; color: KeptAttribute; uv: KeptAttribute }
  index?: KeptAttribute
  drawRange?: { start: number; count: number }
  groups?: unknown
  bytes: number
}

const isCopied = (kept: KeptAttribute): kept is CopiedAttribute => !!kept && 'signature' in kept

/** Gives the state of a geometry. Its numbers are copied once for each time that the game flags them. */
export class GeometryStates {
  readonly #copies = new WeakMap<Attribute, CopiedAttribute>()
  /** What `#keep` has met, for the geometry that is being read. */
  #versions = 0
  #bytes = 0

  of(geometry: any): GeometryState {
    // The `Geometry` that three had until r125 does not say when it changes, so it is held as it is.
    if (!geometry.attributes) return { source: geometry, signature: 0, bytes: 0 }
    const { attributes, drawRange, groups } = geometry
    const { start, count } = drawRange
    this.#versions = this.#bytes = 0
    const position = this.#keep(attributes.position)
    const color = this.#keep(attributes.color)
    const uv = this.#keep(attributes.uv)
    const index = this.#keep(geometry.index)
    const drawn = Math.min(count, (geometry.index ?? attributes.position)?.count ?? 0)
    return {
      source: geometry,
      signature: 1.19 * this.#versions + 2.41 * start + 3.83 * drawn,
      attributes: { source: attributes, signature: 0, position, color, uv },
      index,
      drawRange: { start, count },
      groups,
      bytes: this.#bytes,
    }
  }

  copy(attribute: Attribute): CopiedAttribute {
    const version = versionOf(attribute) ?? 0
    const latest = this.#copies.get(attribute)
    if (latest?.version === version) return latest
    // A game may let go of an array once it has been uploaded.
    const array = (attribute.array as Float32Array | null)?.slice() ?? new Float32Array()
    const copy = { source: attribute, signature: version, version, array, bytes: latest ? array.byteLength : 0 }
    this.#copies.set(attribute, copy)
    return copy
  }

  #keep(attribute: Attribute | null | undefined): KeptAttribute {
    if (!attribute || !versionOf(attribute)) return attribute
    const copy = this.copy(attribute)
    this.#versions += copy.version
    this.#bytes += copy.bytes
    return copy
  }
}

/** Whether an attribute that was not copied has since been changed, so that the shape is no longer known. */
export function isLost({ attributes, index }: GeometryState): boolean {
  const all = [attributes?.position, attributes?.color, attributes?.uv, index]
  return all.some((kept) => !isCopied(kept) && versionOf(kept))
}
