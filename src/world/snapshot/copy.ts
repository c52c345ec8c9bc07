import { foldInteger, foldNumber } from './checksum.ts'
import { PARTS } from './fields.ts'

/** The page's canvases give, by this method, an image of themselves that will not change. It draws nothing yet. */
const STILL = Symbol.for('vitest-playthrough.still')

/** An array that is larger than this, and has never been flagged with `needsUpdate`, is trusted to stay as it is. */
const MOST_BYTES_COPIED = 65_536

/** Some fields of one of the game's objects, as they were. Copies share the parts that have not changed between them. */
export class Copy {
  readonly source: any
  readonly fields: readonly string[]
  /** For each field, a copy or the value itself. */
  readonly values: unknown[]
  /** Stands in for the field that holds numbers or pixels, which the game overwrites in place. */
  readonly contents: Contents | undefined
  readonly checksum: number = 0
  /** The size of the contents in it that have been copied more than once. */
  readonly bytes: number = 0

  constructor(source: any, fields: readonly string[], values: unknown[], isFirst: boolean) {
    this.source = source
    this.fields = fields
    this.values = values
    this.contents = contentsOf(source)
    if (!isFirst) this.bytes = this.contents?.bytes ?? 0
    for (const value of values) {
      if (value instanceof Copy) {
        this.checksum = foldInteger(this.checksum, value.checksum)
        this.bytes += value.bytes
      } else this.checksum = foldNumber(this.checksum, typeof value === 'number' ? value : value ? 1 : 0)
    }
  }

  /** Whether the object is still as it was. */
  isCurrent(): boolean {
    const { source, fields, values } = this
    for (let at = 0; at < fields.length; at++) {
      const now = source[fields[at]]
      const then = values[at]
      if (now === then) continue
      if (!(then instanceof Copy && then.source === now && then.isCurrent())) return false
    }
    return true
  }

  /** Whether an array that was trusted to stay as it is has changed after all. */
  isLost(): boolean {
    const version = this.values[this.fields.indexOf('version')]
    if (holdsArray(this.source) && !this.contents && version !== this.source.version) return true
    return this.values.some((value) => value instanceof Copy && value.isLost())
  }
}

interface Contents {
  field: 'array' | 'image'
  value: unknown
  bytes: number
}

/** An interleaved attribute has no version. The buffer that it shares has. */
const holdsArray = (source: any) => source.version !== undefined && ArrayBuffer.isView(source.array)

function contentsOf(source: any): Contents | undefined {
  if (holdsArray(source)) {
    const { array, version } = source
    if (version === 0 && array.byteLength > MOST_BYTES_COPIED) return undefined
    return { field: 'array', value: array.slice(), bytes: array.byteLength }
  }
  const image = source.isTexture ? source.image : undefined
  if (image?.[STILL]) return { field: 'image', value: image[STILL](), bytes: 0 }
  if (!ArrayBuffer.isView(image?.data)) return undefined
  const { width, height, data } = image
  return { field: 'image', value: { width, height, data: data.slice() }, bytes: data.byteLength }
}

/** Makes copies, and gives the last one again for as long as its object stays the same. */
export class Copier {
  readonly #latest = new WeakMap<object, Copy>()

  copy(source: any, wanted: readonly string[]): Copy {
    const latest = this.#latest.get(source)
    if (latest?.isCurrent()) return latest
    const isArray = Array.isArray(source)
    const fields = isArray ? ['length', ...Object.keys(source)] : wanted.filter((field) => field in source)
    const values = fields.map((field) => {
      const value = source[field]
      if (typeof value !== 'object' || value === null) return value
      const parts = isArray ? wanted : PARTS.get(field)
      return parts ? this.copy(value, parts) : value
    })
    const copy = new Copy(source, fields, values, !latest)
    this.#latest.set(source, copy)
    return copy
  }
}

/**
 * Gives objects that read as the copied ones did. Each inherits from the game's own, which is left as it is. V8 is
 * slower with an object that has become a prototype, so this is for when the game is over.
 */
export function createRestorer(): (copy: Copy) => any {
  const restored = new Map<Copy, unknown>()
  return function restore(copy) {
    if (restored.has(copy)) return restored.get(copy)
    const { source, fields, values, contents } = copy
    const object = Array.isArray(source) ? [] : Object.create(source)
    for (const [at, field] of fields.entries()) {
      const value = values[at]
      // An interleaved attribute reads its array through its buffer.
      if (field === 'array' && !holdsArray(source)) continue
      if (field === contents?.field) override(object, { [field]: contents.value })
      else override(object, { [field]: value instanceof Copy ? restore(value) : value })
    }
    restored.set(copy, object)
    return object
  }
}

/** Sets fields without calling a setter that the object inherits. */
export function override<T extends object>(object: T, fields: object): T {
  for (const [field, value] of Object.entries(fields)) Object.defineProperty(object, field, { value, writable: true })
  return object
}
