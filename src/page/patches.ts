/** Changes to objects that outlive a page (happy-dom's prototypes, the test's globals), undone when it closes. */
export interface Patches {
  /** Defines the members of `members`, getters and setters too, on `target`. */
  patch: <T extends object>(target: T, members: object & ThisType<T>) => void
  onClose: (undo: () => void) => void
  undo: () => void
}

export function createPatches(): Patches {
  const undos: (() => void)[] = []
  return {
    patch(target, members) {
      for (const key of Reflect.ownKeys(members)) {
        const before = Object.getOwnPropertyDescriptor(target, key)
        const descriptor = Object.getOwnPropertyDescriptor(members, key)
        const enumerable = before?.enumerable ?? false
        Object.defineProperty(target, key, { ...descriptor, enumerable, configurable: true })
        undos.push(() => (before ? Object.defineProperty(target, key, before) : Reflect.deleteProperty(target, key)))
      }
    },
    onClose: (undo) => void undos.push(undo),
    undo() {
      while (undos.length > 0) undos.pop()!()
    },
  }
}
