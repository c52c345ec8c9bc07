import { createRequire } from 'node:module'
import { dirname } from 'node:path'

/** Where `spglsl.js` and `spglsl.wasm` are. The build points this at the copies that it ships. */
export const compilerFolder = (): string => dirname(createRequire(import.meta.url).resolve('spglsl/wasm/spglsl.js'))
