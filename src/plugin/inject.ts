import { inject } from 'vitest'
import { keyOf, type Provided } from './provide.ts'

/** In a worker: what the plugin has provided under this name. */
export const provided = <Name extends keyof Provided>(name: Name): Provided[Name] | undefined =>
  inject(keyOf(name) as never)
