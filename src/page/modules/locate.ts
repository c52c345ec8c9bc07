import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { ORIGIN } from '../../server/protocol.ts'
import { decoded } from '../../server/text.ts'
import type { Sources } from './sources.ts'

const PLACE = new RegExp(`${ORIGIN}/(\\S*?):(\\d+):(\\d+)`, 'g')

/** Rewrites each URL and position in a stack trace as a file and a position in its source. */
export function locate(stack: string, { seen }: Sources): string {
  return stack.replace(PLACE, (_, path: string, line: string, column: string) => {
    const { file = decoded(path.replace(/[?#].*/, '')), map } = seen.get(`${ORIGIN}/${path}`) ?? {}
    if (!map) return `${file}:${line}:${column}`
    const traced = new TraceMap({ version: 3, names: [], ...map })
    const original = originalPositionFor(traced, { line: Number(line), column: Number(column) - 1 })
    return original.source ? `${original.source}:${original.line}:${original.column + 1}` : `${file}:${line}:${column}`
  })
}
