import type { Tab } from '../tab.ts'

/** HTML: an element is a global by its id, unless something else has that name. Only a miss comes this far. */
export function installNamedElements({ window, document }: Tab): void {
  const named = (name: string | symbol) => (typeof name === 'string' && document.getElementById(name)) || undefined
  const above = Object.create(Object.getPrototypeOf(window) as object) as object
  const elements = new Proxy(above, {
    has: (_, name) => name in above || named(name) !== undefined,
    get: (_, name, receiver) => (name in above ? Reflect.get(above, name, receiver) : named(name)),
  })
  Object.setPrototypeOf(window, elements)
}
