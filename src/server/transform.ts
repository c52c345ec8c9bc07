import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { ORIGIN, broken, FORBIDDEN, missing, type ModuleSource, type Refusal } from './protocol.ts'
import { describeModule } from './describe-module.ts'
import { isFile } from './files.ts'
import type { Site } from './site.ts'
import { decoded, decodeText } from './text.ts'

/** The module that Vite's plugins make of a path. */
export async function transform(
  site: Site,
  path: string,
  file: string | undefined,
  search: string,
): Promise<ModuleSource | Refusal> {
  const { client } = (await site.context.server()).vite.environments
  const own = file ? site.pathOf(file) : path
  const id = (decoded(own) + decoded(search)).replace(/^\/@id\//, '').replace('__x00__', '\0')
  try {
    // Vite's own check is in a middleware that this does not go through, and `?raw` would read any file.
    const target = (await client.pluginContainer.resolveId(id))?.id.replace(/\?.*/s, '') ?? id.replace(/\?.*/s, '')
    if (isFile(target) && !(await site.isAllowed(target))) return FORBIDDEN
    const result = await client.transformRequest(id)
    if (!result) return missing('404 Not Found')
    const node = await client.moduleGraph.getModuleByUrl(id)
    // Such as the files that a style sheet or a shader includes.
    for (const part of [node, ...(node?.importedModules ?? [])]) if (part?.file) site.context.use(resolve(part.file))
    const source = file ?? (node?.file && isFile(node.file) ? node.file : undefined)
    // `./game` and `./game.ts` are one module.
    const url = (source && !own.startsWith('/@vite/') ? site.urlOf(source) : ORIGIN + site.base + own.slice(1)) + search
    const map =
      source && result.map?.mappings ? { mappings: result.map.mappings, sources: [site.nameOf(source)] } : undefined
    return await describeModule(site, { url, code: result.code, map }, source ?? path)
  } catch (error) {
    // Vite's lexer says little of a syntax error, and often the wrong line. V8 will say what and where.
    if (
      file &&
      /\.m?js$/.test(file) &&
      (error as Error).message.includes('Failed to parse source for import analysis')
    ) {
      return describeModule(site, { url: site.urlOf(file), code: decodeText(await readFile(file)) }, file)
    }
    return refusalOf(site, error as ViteError, file)
  }
}

interface ViteError extends Error {
  code?: string
  loc?: { line: number; column: number }
}

function refusalOf(site: Site, error: ViteError, file: string | undefined): Refusal {
  if (error.code === 'ERR_LOAD_URL') return missing('404 Not Found')
  if (error.code === 'ERR_DENIED_ID') return FORBIDDEN
  const message = stripVTControlCharacters(error.message)
  const line = error.loc?.line ?? /:(\d+):\d+/.exec(message)?.[1]
  const place = file ? `${site.nameOf(file)}${line ? `:${line}` : ''}: ` : ''
  const name = /Failed to resolve import "((?:@[\w.-]+\/)?\w[\w.-]*)/.exec(message)?.[1]
  const advice = name ? ` If it is a package, run: npm install ${name}` : ''
  // A compiler's message has a picture of the code after its first sentences.
  const [sentences] = message.split(/\n\s*(?:╭|\d+ *[|│])/)
  return broken(place + sentences.replace(/\s*\n\s*/g, ' ').trim() + advice)
}
