import type { Tab } from '../tab.ts'

/** Throws if a call is to be refused. It may also change the arguments, as WebIDL converts them. */
export type Guard = (this: any, args: any[]) => void

export interface Guards {
  /** Puts a guard before each of these methods, wherever `target` inherits it from. */
  methods(target: object, guards: Record<string, Guard>): void
  /** The same for setters, whose guards get the value. */
  setters(target: object, guards: Record<string, (this: any, value: any) => void>): void
  /** The same for global classes. */
  constructors(guards: Record<string, Guard>): void
}

export const refusal = (name: string, message: string): DOMException => new DOMException(message, name)

function ownerOf(target: object, name: string): object {
  for (let at = target; at; at = Object.getPrototypeOf(at)) if (Object.hasOwn(at, name)) return at
  throw new Error(`There is no ${name} to guard.`)
}

export function createGuards({ window, patch }: Tab): Guards {
  return {
    constructors(guards) {
      for (const [name, guard] of Object.entries(guards)) {
        const Class = window[name]
        window[name] = new Proxy(Class, {
          construct(_, args, Target) {
            guard(args)
            return Reflect.construct(Class, args, Target === Guarded ? Class : Target)
          },
        })
        const Guarded: Function = window[name]
        patch(Class.prototype, { constructor: Guarded })
      }
    },
    methods(target, guards) {
      for (const [name, guard] of Object.entries(guards)) {
        const owner = ownerOf(target, name)
        const method = Reflect.get(owner, name) as Function
        patch(owner, {
          [name](...args: unknown[]): unknown {
            guard.call(this, args)
            return method.apply(this, args)
          },
        })
      }
    },
    setters(target, guards) {
      for (const [name, guard] of Object.entries(guards)) {
        const owner = ownerOf(target, name)
        const native = Object.getOwnPropertyDescriptor(owner, name)!
        function set(this: object, value: unknown) {
          guard.call(this, value)
          native.set!.call(this, value)
        }
        patch(owner, Object.defineProperty({}, name, { ...native, set }))
      }
    },
  }
}
