import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'

/** An entry of the Vite that Vitest runs on. The project's own may be years older, or out of this package's reach. */
export function viteEntry(name: 'index' | 'module-runner'): string {
  const fromVitest = createRequire(createRequire(import.meta.url).resolve('vitest/package.json'))
  return new URL(`dist/node/${name}.js`, pathToFileURL(fromVitest.resolve('vite/package.json'))).href
}
