import { types } from 'node:util'

interface Saved {
  object: object
  prototype: object | null
  keys: PropertyKey[]
  descriptors: PropertyDescriptor[]
  isExtensible: boolean
}

const isObject = (value: unknown): value is object => Object(value) === value

/** A method has a name and a length, and nothing else. There are thousands. */
const METHOD_KEYS = 2
const isMethod = (object: object) => typeof object === 'function' && Reflect.ownKeys(object).length === METHOD_KEYS

const isSame = (a: PropertyDescriptor, b: PropertyDescriptor | undefined) =>
  b !== undefined &&
  Object.is(a.value, b.value) &&
  a.get === b.get &&
  a.set === b.set &&
  a.writable === b.writable &&
  a.enumerable === b.enumerable &&
  a.configurable === b.configurable

const hasSameKeys = (a: PropertyKey[], b: PropertyKey[]) => a.length === b.length && a.every((key, at) => key === b[at])

/** Whether it holds something that cannot be read, or not put back. */
const isOpaque = (object: object) =>
  [types.isWeakMap, types.isWeakSet, types.isProxy, types.isPromise, types.isDate, types.isAnyArrayBuffer].some((is) =>
    is(object),
  )

/** All the objects of one realm that some values lead to, as they are now. What closures hold is not seen. */
export class Snapshot {
  /** False if something was met whose state could not be saved. */
  isWhole = true
  readonly #seen = new Set<object>()
  readonly #saved: Saved[] = []
  readonly #methods: { method: object; prototype: object | null }[] = []
  readonly #refills: (() => void)[] = []

  /** `isIncluded` is asked of each object that is met. */
  constructor(roots: unknown[], isIncluded: (object: object) => boolean) {
    const meet = (value: unknown) => {
      if (isObject(value) && !this.#seen.has(value) && isIncluded(value)) this.#seen.add(value)
    }
    roots.forEach(meet)
    for (const object of this.#seen) this.#save(object).forEach(meet)
  }

  has(object: object): boolean {
    return this.#seen.has(object)
  }

  /** The objects that have a property of their own by this name. */
  owners(key: PropertyKey): object[] {
    return this.#saved.filter(({ keys }) => keys.includes(key)).map(({ object }) => object)
  }

  /** Puts everything back, and says whether it could: not if something was frozen, say, or lost its order. */
  restore(): boolean {
    for (const refill of this.#refills) refill()
    return (
      !this.#saved.map(restore).includes(false) &&
      this.#methods.every(
        ({ method, prototype }) =>
          isMethod(method) && Object.isExtensible(method) && Object.getPrototypeOf(method) === prototype,
      )
    )
  }

  /** Returns what the object leads to. */
  #save(object: object): unknown[] {
    const prototype = Object.getPrototypeOf(object) as object | null
    if (isOpaque(object)) this.isWhole = false
    if (types.isTypedArray(object)) {
      const bytes = new Uint8Array(object.buffer, object.byteOffset, object.byteLength)
      const copy = bytes.slice()
      this.#refills.push(() => bytes.length > 0 && bytes.set(copy))
      return [prototype]
    }
    if (isMethod(object) && Object.isExtensible(object)) {
      this.#methods.push({ method: object, prototype })
      return [prototype]
    }
    const keys = Reflect.ownKeys(object)
    const descriptors = keys.map((key) => Object.getOwnPropertyDescriptor(object, key)!)
    this.#saved.push({ object, prototype, keys, descriptors, isExtensible: Object.isExtensible(object) })
    return [prototype, ...descriptors.flatMap((one) => Object.values(one) as unknown[]), ...this.#saveEntries(object)]
  }

  #saveEntries(object: object): unknown[] {
    if (types.isMap(object)) {
      const entries = [...object]
      this.#refills.push(() => {
        Map.prototype.clear.call(object)
        for (const [key, value] of entries) Map.prototype.set.call(object, key, value)
      })
      return entries.flat()
    }
    if (!types.isSet(object)) return []
    const members = [...object]
    this.#refills.push(() => {
      Set.prototype.clear.call(object)
      for (const member of members) Set.prototype.add.call(object, member)
    })
    return members
  }
}

function restore({ object, prototype, keys, descriptors, isExtensible }: Saved): boolean {
  if (Object.isExtensible(object) !== isExtensible || !Reflect.setPrototypeOf(object, prototype)) return false
  const isAsItWas = (key: PropertyKey, at: number) =>
    isSame(descriptors[at], Object.getOwnPropertyDescriptor(object, key)) ||
    Reflect.defineProperty(object, key, descriptors[at])
  const now = Reflect.ownKeys(object)
  if (hasSameKeys(keys, now)) return keys.every(isAsItWas)
  const own = new Set(keys)
  for (const key of now.toReversed()) if (!own.has(key)) Reflect.deleteProperty(object, key)
  // What is defined again goes last. That shows only in a loop over the keys.
  const listed = keys.filter((key, at) => typeof key === 'string' && descriptors[at].enumerable)
  return (
    keys.every(isAsItWas) && Reflect.ownKeys(object).length === keys.length && hasSameKeys(listed, Object.keys(object))
  )
}
