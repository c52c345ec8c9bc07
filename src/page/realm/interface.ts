/** A class that a game can name, extend by its prototype and test with `instanceof`, but not construct. */
export function defineInterface(name: string): Function {
  function Interface() {
    throw new TypeError(`Failed to construct '${name}': Illegal constructor`)
  }
  Object.defineProperty(Interface.prototype, Symbol.toStringTag, { value: name })
  return Object.defineProperty(Interface, 'name', { value: name })
}
