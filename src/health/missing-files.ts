import { finalFailure, type Failure } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import type { FailedLoad, FileKind } from '../page/page.ts'
import { oneLine, show, some } from '../text/wording.ts'
import { isAllowed } from './allowed.ts'
import type { HealthCheck } from './check.ts'

const MOST_NOTICES = 8
const MOST_NAMED = 5
/** A game is whole without these. */
const OPTIONAL = new Set<FileKind>(['data', 'font', 'frame', 'connection'])
/** Pages load their visitor counters and icon fonts with `defer`, or with nothing, and never call on them. */
const EXTRAS = new RegExp(
  [
    'analytics|googletagmanager|gtag|googlesyndication|doubleclick|cloudflareinsights|clarity\\.ms|fbevents|metrika',
    'plausible|umami|matomo|piwik|goatcounter|gc\\.zgo\\.at|usefathom|hotjar|statcounter|counter\\.dev',
    'kit\\.fontawesome|use\\.typekit',
  ].join('|'),
  'i',
)

/** Every file that the game is made of loads. What else fails to is listed. */
export const missingFiles: HealthCheck = (run) => {
  const listed = new Set<string>()
  run.events.on('fault', (fault) => {
    if (fault.kind !== 'failed-load' || isAllowedLoad(run, fault)) return
    if (isMissing(fault)) throw failureFor(run, fault)
    if (listed.size > MOST_NOTICES || listed.has(withoutQuery(fault.url))) return
    listed.add(withoutQuery(fault.url))
    run.events.emit('notice', listed.size > MOST_NOTICES ? 'more such loads failed' : noticeOf(fault))
  })
}

/** Whether the load fails a run that does not allow it. */
export function isMissing({ url, file, isOwn, isAwaited, replacedBy }: FailedLoad): boolean {
  if (replacedBy || OPTIONAL.has(file)) return false
  return isOwn || (isAwaited === true && !EXTRAS.test(url))
}

/** A query is often a time or a random number. */
export const withoutQuery = (url: string): string => url.replace(/[?#].*/s, '')

function isAllowedLoad(run: Run, { url, name }: FailedLoad): boolean {
  return [name, withoutQuery(name), url].some((text) => isAllowed(run, text))
}

function noticeOf({ name, reason, replacedBy }: FailedLoad): string {
  return oneLine(`did not load ${name}: ${reason}${replacedBy ? `; the game took ${replacedBy}` : ''}`)
}

function failureFor(run: Run, load: FailedLoad): Failure {
  const { file, name, reason, importer } = load
  const others = [...run.page.failedLoads.values()]
    .filter((other) => other.url !== load.url && isMissing(other) && !isAllowedLoad(run, other))
    .map((other) => other.name)
  const what = `The ${file} ${name}${importer ? `, which ${importer} imports,` : ''} failed to load: ${reason}`
  return finalFailure('missing-file', oneLine(what), {
    subject: withoutQuery(name),
    details: [...(others.length > 0 ? [`So did ${some(others, MOST_NAMED)}`] : []), ...waysOut(load)],
  })
}

function waysOut({ name, isOwn, install }: FailedLoad): string[] {
  const standIn = 'The page waits for it. Name its package in `imports`, or answer its URL in `routes`.'
  const allow = `If the game is whole without it, add ${show(withoutQuery(name))} to \`allowErrors\`.`
  return isOwn || install ? [allow] : [standIn, allow]
}
