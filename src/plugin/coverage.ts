import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { encodedMappings, TraceMap, type SourceMapSegment } from '@jridgewell/trace-mapping'
import type { Vitest } from 'vitest/node'
import { slashed } from '../server/files.ts'
import type { CoveredScript } from '../server/protocol.ts'
import type { Coverage, OwnScript } from '../server/serve-covered.ts'
import {
  coverageProviderOf,
  editIstanbulCounts,
  instrument,
  ISTANBUL_COUNTS,
  supplyV8Sources,
  type CoverageProvider,
} from './vitest-internals.ts'

// A page's scripts do not pass through Vitest's own Vite, so its providers know neither their text nor their files.
// Each is counted under its file's name and an id, and the provider is told what the id stands for as it reports.

const MARK = '?playthrough='

type Scripts = Map<string, { script: OwnScript; covered?: CoveredScript }>

const scriptsOf = new WeakMap<CoverageProvider, Scripts>()

/** Has the v8 or the istanbul provider count the lines that pages run. */
export function pageCoverage(vitest: Vitest): Coverage {
  return {
    isOn: () => coverageProviderOf(vitest) !== undefined,
    cover(script) {
      const provider = coverageProviderOf(vitest)
      if (!provider?.isIncluded(slashed(script.file))) return undefined
      const scripts = scriptsOf.get(provider) ?? join(provider)
      const id = createHash('sha256').update(JSON.stringify(script)).digest('hex').slice(0, 12)
      if (!scripts.has(id)) scripts.set(id, { script, covered: prepare(provider, script, id) })
      return scripts.get(id)!.covered
    },
  }
}

function prepare(
  provider: CoverageProvider,
  { file, code, isClassic }: OwnScript,
  id: string,
): CoveredScript | undefined {
  if (provider.name === 'v8') return { id, code, counts: { url: pathToFileURL(file).href + MARK + id } }
  try {
    return {
      id,
      ...instrument(provider, code, slashed(file) + MARK + id, isClassic),
      counts: { global: ISTANBUL_COUNTS },
    }
  } catch {
    // It does not parse. V8 will say what is wrong with it, and where.
    return undefined
  }
}

/** The mappings of code that is as it was written. istanbul cannot join counts that have a map with some that do not. */
function unchanged(code: string): string {
  const mappings = code
    .split('\n')
    .map((text, line) => Array.from(text.matchAll(/\w+|\S/g), ({ index }): SourceMapSegment => [index, 0, line, index]))
  return encodedMappings(new TraceMap({ version: 3, names: [], sources: [''], mappings }))
}

function mapOf({ file, code, mappings = unchanged(code) }: OwnScript, source: string) {
  return { version: 3, names: [], mappings, sources: [source], sourcesContent: [readFileSync(file, 'utf8')] }
}

function join(provider: CoverageProvider): Scripts {
  const scripts: Scripts = new Map()
  scriptsOf.set(provider, scripts)
  const scriptAt = (path: string) => scripts.get(path.split(MARK)[1])?.script
  if (provider.name === 'v8') {
    supplyV8Sources(provider, (path) => {
      const script = scriptAt(path)
      return script && { code: script.code, map: mapOf(script, pathToFileURL(script.file).href) }
    })
  } else {
    editIstanbulCounts(provider, (counts) => {
      const script = scriptAt(counts.path)
      if (script) counts.inputSourceMap = mapOf(script, slashed(script.file))
    })
  }
  return scripts
}
