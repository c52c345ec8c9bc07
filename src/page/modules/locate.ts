import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { ORIGIN, type ModuleSource } from '../../server/protocol.ts'
import { decoded } from '../../server/text.ts'
import type { Sources } from './sources.ts'

interface Place {
  file: string
  line: number
  column: number
}

type Seen = Partial<NonNullable<ReturnType<Sources['seen']['get']>>>

const PLACE = new RegExp(`${ORIGIN}/(\\S*?):(\\d+):(\\d+)`, 'g')

/** Rewrites each URL and position in a stack trace as a file and a position in its source. */
export function locate(stack: string, { seen }: { seen: ReadonlyMap<string, Seen> }): string {
  return stack.replace(PLACE, (_, path: string, line: string, column: string) => {
    const { file = decoded(path.replace(/[?#].*/, '')), map, rewriting } = seen.get(`${ORIGIN}/${path}`) ?? {}
    let place = { file, line: Number(line), column: Number(column) }
    if (rewriting) place = traced(place, { mappings: rewriting, sources: [file] })
    if (map) place = traced(place, map)
    return `${place.file}:${place.line}:${place.column}`
  })
}

function traced(place: Place, map: NonNullable<ModuleSource['map']>): Place {
  const generated = { line: place.line, column: place.column - 1 }
  const { source, line, column } = originalPositionFor(new TraceMap({ version: 3, names: [], ...map }), generated)
  return source ? { file: source, line, column: column + 1 } : place
}
