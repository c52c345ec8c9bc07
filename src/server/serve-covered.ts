import { join } from 'node:path'
import { isFile, isInside, isPackaged } from './files.ts'
import { ORIGIN, isRefusal, missing, type CoveredScript, type Refusal, type ScriptToCover } from './protocol.ts'
import type { Site } from './site.ts'

/** A script as it runs, and the file that it was written in. */
export interface OwnScript {
  file: string
  code: string
  /** Without it, the code's lines are the file's. */
  mappings?: string
  isClassic: boolean
}

/** What a test runner does to count the lines that pages run. */
export interface Coverage {
  isOn(): boolean
  /** Gives nothing for a file that is not to be counted. */
  cover(script: OwnScript): CoveredScript | undefined
}

const SOURCE = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|html?)$/i
/** A module that Vite makes of a file, without the file's own code. */
const NOT_ITS_CODE = /[?&](?:raw|url|worker|sharedworker|type=style)\b/
/** A library that was copied into the project. */
const LIBRARY = /\.min\.js$|[\\/]three(?:\.(?:module|core|webgpu))?\.js$/
const INLINE_MAP = /\/\/# sourceMappingURL=data:application\/json;base64,(\S+)\s*$/
const NOT_COUNTED = missing('it is not the source of the game')

/** The script in the form whose lines are counted, if it is the game's own source. */
export async function serveCovered(
  site: Site,
  script: ScriptToCover,
  coverage?: Coverage,
): Promise<CoveredScript | Refusal> {
  const { url, code, isClassic } = script
  const file = url.startsWith(`${ORIGIN}/`) && (await fileOf(site, script))
  if (!file || !isFile(file) || isPackaged(file) || !SOURCE.test(file) || LIBRARY.test(file)) return NOT_COUNTED
  const { build } = site.context.placement
  if ((build && isInside(build.dir, file)) || (!script.isInline && NOT_ITS_CODE.test(url))) return NOT_COUNTED
  // Vite compiles a classic worker, and sends its map along.
  const mappings = isClassic && !script.isInline ? inlineMappings(code) : script.mappings
  return coverage?.cover({ file, code, mappings, isClassic }) ?? NOT_COUNTED
}

async function fileOf(site: Site, { url, file, isInline }: ScriptToCover): Promise<string | undefined> {
  if (isInline) return site.context.placement.page?.file
  if (file) return join(site.context.root, file)
  const destination = await site.find(new URL(url), 'file')
  return isRefusal(destination) ? undefined : destination.file
}

function inlineMappings(code: string): string | undefined {
  const [, base64] = INLINE_MAP.exec(code) ?? []
  return base64 && /"mappings":"([^"]*)"/.exec(Buffer.from(base64, 'base64').toString())?.[1]
}
