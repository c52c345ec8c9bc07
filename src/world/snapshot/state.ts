/**
 * What a picture reads of one of the game's objects, as it was. The other fields have three's own names, and may hold
 * states themselves. They are read one by one, by name: a loop over a list of names takes five times as long.
 */
export interface State {
  source: object
  /** Changes when the object looks different. It is the same in two runs, so it takes in no ids. */
  signature: number
}

export const colourOf = (colour: any) => colour && { isColor: true, r: colour.r, g: colour.g, b: colour.b }

/** The weights here and elsewhere are arbitrary, so that two changes do not cancel out. */
export const signatureOfColour = (colour: any): number =>
  colour?.isColor ? 1.13 * colour.r + 2.71 * colour.g + 5.39 * colour.b : 0

/**
 * Gives objects that read as the states' sources did. Each inherits from the game's own, which is left as it is. V8 is
 * slower with an object that has become a prototype, so this is for when the game is over.
 */
export function createRestorer(): (value: any) => any {
  const restored = new Map<object, object>()
  return function restore(value): any {
    if (Array.isArray(value)) return value.map(restore)
    if (typeof value?.signature !== 'number' || !Object.hasOwn(value, 'source')) return value
    if (restored.has(value)) return restored.get(value)
    const { source, signature: _, ...fields } = value
    const object = Object.create(source)
    for (const [name, field] of Object.entries(fields)) if (name in source) override(object, { [name]: restore(field) })
    restored.set(value, object)
    return object
  }
}

/** Sets fields without calling a setter that the object inherits. */
export function override<T extends object>(object: T, fields: object): T {
  for (const [name, value] of Object.entries(fields)) Object.defineProperty(object, name, { value, writable: true })
  return object
}
