import { types } from 'node:util'
import { isStrictMatch } from './vitest-internals.ts'

interface Matching {
  equals(a: unknown, b: unknown, testers?: any[], strict?: boolean): boolean
}

/** A built-in value of the game's realm as one of the test's, or undefined for anything else. */
function adopt(value: any): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Object) return undefined
  if (Array.isArray(value)) return Object.assign(Object.assign([], { length: value.length }), value)
  if (types.isSet(value)) return new Set(value)
  if (types.isMap(value)) return new Map(value)
  if (types.isTypedArray(value)) return Reflect.construct(Reflect.get(globalThis, value[Symbol.toStringTag]), [value])
  const prototype: object | null = Object.getPrototypeOf(value)
  return prototype && !Object.getPrototypeOf(prototype) ? { ...value } : undefined
}

/** An equality tester. Without it, the game's `new Set([1])` would differ from the test's, and so would `{}` in toStrictEqual. */
export function equalAcrossRealms(this: Matching, a: unknown, b: unknown, testers: unknown[]): boolean | undefined {
  const [ownA, ownB] = [adopt(a), adopt(b)]
  if (ownA === undefined && ownB === undefined) return undefined
  return this.equals(ownA ?? a, ownB ?? b, testers, isStrictMatch(testers))
}
