import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'

const fromVitest = createRequire(createRequire(import.meta.url).resolve('vitest/package.json'))
const entry = new URL('dist/node/index.js', pathToFileURL(fromVitest.resolve('vite/package.json')))

/** The Vite that Vitest runs on, which is loaded already. The project's own may be years older. */
export const { createServer, isFileLoadingAllowed, loadConfigFromFile, mergeConfig } = (await import(
  entry.href
)) as typeof import('vite')
