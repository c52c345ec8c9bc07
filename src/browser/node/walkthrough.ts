import { isBuiltin } from 'node:module'
import { connectAs } from '../../server/connection.ts'
import { isPackaged } from '../../server/files.ts'
import { isRefusal, type ModuleSource } from '../../server/protocol.ts'
import { decoded } from '../../server/text.ts'
import { PATHS, type NodeImport } from '../protocol.ts'
import { PAGE_GLOBALS, PAGE_GLOBALS_TEXT } from './generated.ts'
import { manifestPath } from './line.ts'
import { Modules } from './modules.ts'

/** What the harness imports, and does not bundle. */
const LIBRARIES = ['three', 'recast-navigation', 'seedrandom', 'vitest']
/** What a walkthrough gets from the harness. */
const STAND_INS = ['vitest', 'vitest-playthrough', 'vitest-playthrough/audits']
const BY_VITE = /__vite-browser-external:(.+)$/
const VARIABLE = /(?<![\w$.])process\.env\.([\w$]+)\b(?!\s*=[^=])/g

export interface Walkthrough {
  modules: Modules
  /** The URLs of the files, in order. */
  entries: string[]
  /** Those of the user's own files that have been served so far. */
  nodeImports: NodeImport[]
  /** The top document's import map. */
  libraries: Record<string, string>
}

const withoutQuery = (url: string) => url.replace(/\?.*/s, '')

/** Serves the playthrough's own files as a test imports them. The last of `files` is the playthrough's. */
export async function serveWalkthrough(files: string[], generated: Map<string, string>): Promise<Walkthrough> {
  const site = connectAs({ page: '/' })
  async function resolve(specifier: string, importer: string) {
    const found = await site.ask('resolve', { specifier, importer })
    if (isRefusal(found)) throw new Error(found.reason)
    return found.url
  }
  const standIns = new Map<string, string>()
  for (const name of STAND_INS) standIns.set(withoutQuery((await resolve(name, files.at(-1)!)) ?? name), name)

  const nodeImports: NodeImport[] = []
  function standInFor(url: string, specifier: string, importer: ModuleSource) {
    const name = BY_VITE.exec(decoded(url))?.[1] ?? specifier
    if (!isBuiltin(name) || !/^node:|__vite-browser-external/.test(url)) return standIns.get(withoutQuery(url))
    const module = name.replace(/^(node:)?/, 'node:')
    if (!isPackaged(importer.url) && importer.imports.get(specifier)!.eager)
      nodeImports.push({ module, file: importer.file })
    return module
  }

  /** Only the variables that the user's own files name get into the page. */
  function finish(code: string, { url }: ModuleSource) {
    if (isPackaged(url) || url.includes('/@vite/')) return code
    const isFree = (name: string) =>
      new RegExp(`\\b${name}\\b`).test(code) &&
      !new RegExp(`^(export )?(import|const|let|var|function|class)\\b[^=(;\\n]*?(?<![\\w$/.-])${name}\\b`, 'm').test(
        code,
      )
    const names = PAGE_GLOBALS.filter(isFree).join(', ')
    const withVariables = code.replace(VARIABLE, (_, name: string) => `(${JSON.stringify(process.env[name])})`)
    return names ? `${withVariables}\nimport { ${names} } from '${modules.generate(PAGE_GLOBALS_TEXT)}'` : withVariables
  }

  const modules = new Modules({ site, imports: {}, prefix: PATHS.walkthrough, generated, standInFor, finish })
  async function urlOf(specifier: string, importer: string) {
    const url = await resolve(specifier, importer)
    if (!url) throw new Error(`${specifier} cannot be found from ${importer}.`)
    return (await modules.entryFor(url, [])).url
  }
  const libraries = await Promise.all(LIBRARIES.map(async (name) => [name, await urlOf(name, manifestPath())]))
  const entries = await Promise.all(files.map((file) => urlOf(file, file)))
  return { modules, entries, nodeImports, libraries: Object.fromEntries(libraries) }
}
