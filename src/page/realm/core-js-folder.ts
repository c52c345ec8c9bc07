import { createRequire } from 'node:module'
import { dirname } from 'node:path'

/** Where core-js is. The build points this at the part of it that it ships. */
export const coreJsFolder = (): string => dirname(createRequire(import.meta.url).resolve('core-js/package.json'))
