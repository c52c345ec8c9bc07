import { configIn } from './config-file.ts'
import { folderOf, manifestIn, packageNameOf } from './manifests.ts'
import { attributeOf, scriptsOf, textOf, type Tag } from './markup.ts'
import type { Markup } from './protocol.ts'

const COMPILED = /\.(?:[cm]?ts|[jt]sx|vue|svelte)(?:$|[?"'])/

const typeOf = (script: Tag) => attributeOf(script, 'type')?.trim().toLowerCase()

export const isImportMap = (script: Tag): boolean => typeOf(script) === 'importmap'

/** The `imports` of the page's maps. One that is not JSON is the page's to report. */
export function entriesOf(script: Tag): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(textOf(script)).imports ?? {})
  } catch {
    return []
  }
}

/** Whether the page has an import map that counts. Vite resolves bare imports itself, so on its pages none does. */
export function livesByImportMap(markup: Markup[], dir: string): boolean {
  const scripts = scriptsOf(markup)
  const maps = scripts.filter(isImportMap)
  if (maps.length === 0) return false
  const importsOf = (script: Tag) => textOf(script).match(/(?<=\b(?:from|import)\s*["'])\.{0,2}\/[^"']+/g) ?? []
  const entries = scripts
    .filter((script) => typeOf(script) === 'module')
    .flatMap((script) => attributeOf(script, 'src') ?? importsOf(script))
  if (entries.some((entry) => COMPILED.test(entry))) return false

  // Plain JavaScript could be for either server. It is for Vite if the project uses Vite and has what the map names.
  const { dev, start } = manifestIn(dir)?.scripts ?? {}
  const usesVite = configIn(dir, 'vite') !== undefined || /\bvite\b/.test(`${dev} ${start}`)
  const isInstalled = ([specifier, url]: [string, unknown]) =>
    /^(https?:)?\/\//.test(String(url)) && folderOf(packageNameOf(specifier), dir) !== undefined
  const mapped = maps.flatMap(entriesOf)
  return !(usesVite && mapped.length > 0 && mapped.every(isInstalled))
}
