import { isFile, isPackaged } from './files.ts'
import { outline } from './imports.ts'
import type { ModuleSource } from './protocol.ts'
import type { Site } from './site.ts'

export type Text = Pick<ModuleSource, 'url' | 'code' | 'map'>

/** Adds what the text imports. `resolving` says which specifiers are still as written, and so need Vite's resolver. */
export async function describeModule(
  site: Site,
  text: Text,
  file: string,
  resolving?: 'all' | 'bare',
): Promise<ModuleSource> {
  const mayBeCommonJs = resolving === 'all' && (isPackaged(file) ? !file.endsWith('.mjs') : file.endsWith('.cjs'))
  const outlined = await outline(text.code, mayBeCommonJs)
  const wanted = [...outlined.imports].filter(([specifier]) => {
    if (!resolving || /^(https?|blob|data):|^\/\//.test(specifier)) return false
    return resolving === 'all' || !/^\.{0,2}\//.test(specifier)
  })
  await Promise.all(
    wanted.map(async ([specifier, use]) => {
      // three's CommonJS entry would be a second copy of it, or in later versions runs only under Node.
      use.url = await site.resolve(
        specifier,
        file,
        outlined.format === 'commonjs' && use.eager && specifier !== 'three',
      )
    }),
  )
  const { hasImportMap, build } = site.context.placement
  const ignoresImportMap = resolving === 'all' && !hasImportMap && !build
  return { ...text, file: isFile(file) ? site.nameOf(file) : file, ignoresImportMap, ...outlined }
}
