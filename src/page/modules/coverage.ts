import { createRequire } from 'node:module'
import type { Profiler } from 'node:inspector'
import type { CoveredScript } from '../../server/protocol.ts'
import type { Realm } from '../realm/realm.ts'

/** From the name that a script runs under to the URL by which its counts are reported. */
const reportedUrls = new Map<string, string>()

/** Sees to it that the counts of the script, which is to run under `name`, get to where the test runner collects them. */
export function collectCounts(realm: Realm, name: string, { counts }: CoveredScript): void {
  if ('global' in counts) {
    // Every realm of every boot adds to the one object.
    const value: unknown = ((globalThis as Record<string, unknown>)[counts.global] ??= {})
    Object.defineProperty(realm.global, counts.global, { value, configurable: true })
    return
  }
  if (reportedUrls.size === 0) renameV8Counts()
  reportedUrls.set(name, counts.url)
}

/** The runner keeps only the counts of `file:` URLs. Taking them clears them all, so we cannot take ours apart. */
function renameV8Counts() {
  const { Session } = createRequire(import.meta.url)('node:inspector/promises')
  const { post } = Session.prototype
  Session.prototype.post = async function (method: string, ...rest: unknown[]) {
    const answer = await post.call(this, method, ...rest)
    if (method !== 'Profiler.takePreciseCoverage') return answer
    for (const script of answer.result as Profiler.ScriptCoverage[]) {
      script.url = reportedUrls.get(script.url) ?? script.url
    }
    return answer
  }
}
