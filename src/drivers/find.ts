import type { Object3D } from 'three'
import { worldPosition } from '../world/bounds.ts'
import { Failure } from './failure.ts'
import type { Run } from './run.ts'
import type { Id, Match } from './target.ts'
import { didYouMean, place, show, some, sourceOf } from '../text/wording.ts'

/** An object's `userData.id` or name, if it has one. */
export function idOf(object: Object3D): Id | undefined {
  const id: unknown = object.userData?.id
  return typeof id === 'string' || typeof id === 'number' ? id : object.name || undefined
}

/** How a failure names an object: by its id, or by the nearest ancestor that has one. */
export function nameOf(run: Run, object: Object3D): string {
  const named = Object.entries(run.definition.names ?? {})
  for (let at: Object3D | null = object; at?.parent; at = at.parent) {
    const id = idOf(at) ?? named.find(([, match]) => match(at!))?.[0]
    if (id !== undefined) return show(id)
  }
  const shape = (object as { geometry?: { type?: string } }).geometry?.type
  return `an unnamed ${object.type}${shape ? ` (${shape})` : ''}`
}

export function describeQuery(query: Id | Match): string {
  return typeof query === 'function' ? `the match ${sourceOf(query)}` : show(query)
}

/** Every object of the scene that the id or the match picks, drawn or not. */
export function matchesOf(run: Run, query: Id | Match): Object3D[] {
  const { names = {} } = run.definition
  const match = typeof query === 'function' ? query : Object.hasOwn(names, query) ? names[query] : undefined
  const text = match ? '' : String(query)
  const picks = match
    ? (object: Object3D) => run.ask('A match', () => match(object))
    : (object: Object3D) => text !== '' && (object.name === text || String(idOf(object) ?? '') === text)
  const found: Object3D[] = []
  const { scene } = run.view
  scene.traverse((object) => {
    if (object !== scene && picks(object)) found.push(object)
  })
  return found
}

/** The one object that the id or the match picks. A match inside another, as glTF files often have, is the same thing. */
export function onlyMatchOf(run: Run, query: Id | Match): Object3D {
  const found = outermost(matchesOf(run, query))
  if (found.length === 0) throw notFound(run, query)
  if (found.length === 1) return found[0]
  throw ambiguous(
    query,
    found.map((object) => `${nameOf(run, object)} at ${place(worldPosition(object))}`),
  )
}

export function outermost(objects: Object3D[]): Object3D[] {
  const all = new Set(objects)
  const isInside = ({ parent }: Object3D): boolean => parent !== null && (all.has(parent) || isInside(parent))
  return objects.filter((object) => !isInside(object))
}

export function ambiguous(query: Id | Match | Object3D, matches: string[]): Error {
  const name = typeof query === 'object' ? 'the object' : describeQuery(query)
  const nearest = typeof query === 'string' || typeof query === 'number' ? show(query) : 'match'
  return new Failure(
    'ambiguous-target',
    `${name} is ${matches.length} things: ${some(matches)}. Narrow it, or use { nearest: ${nearest} }.`,
  )
}

export function notFound(run: Run, query: Id | Match): Error {
  const names = Object.keys(run.definition.names ?? {})
  const missing = (what: string) => new Failure('no-target', what, { subject: describeQuery(query) })
  const nothing = `nothing in the scene is ${describeQuery(query)}.`
  if (typeof query === 'function') return missing(nothing)
  if (names.includes(String(query))) return missing(`${nothing} It is a key of \`names\`, whose match picks no object.`)
  const ids = new Set(names)
  run.view.scene.traverse((object) => {
    for (const id of [object.name, idOf(object)]) if (id !== undefined && id !== '') ids.add(String(id))
  })
  const known =
    ids.size > 0
      ? ` The scene has ${some([...ids].map(show), 12)}.`
      : ' No object in it has a name: see game.describe(), and give the definition `names`.'
  return missing(nothing + (didYouMean(String(query), ids) || known))
}
