import { scenery } from './stage.js'

const things = new WeakMap()

/**
 * Puts something that the player can act on into the room. A thing has an `object`, a `kind` that names it in the
 * language files, and whichever of these it answers to: `use(tool)`, `take()`, `push(normal)`, `strike(blow)`,
 * `soak(litres)`.
 */
export function addThing(thing) {
  things.set(thing.object, thing)
  scenery.add(thing.object)
  return thing
}

/** The thing of which a mesh is a part, if any. */
export const thingOf = (object) => object && (things.get(object) ?? thingOf(object.parent))

/** How events refer to a thing. */
export const idsOf = (thing) => ({ objectId: thing.object.name, itemId: thing.kind })
