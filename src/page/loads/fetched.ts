import { isJson, whyDamaged } from './damage.ts'
import { LoadError } from './failures.ts'
import { endingOf, kindOfCall, type Call } from './file-kinds.ts'
import { whyUnusable, type Network, type Resource } from './network.ts'

const WHOLE = 200

/** Reports the outcome of a `fetch` or an XMLHttpRequest, as it lands, if it is a failed load. */
export function reportFetched({ failures }: Network, call: Call, outcome: Resource | Error): void {
  const error = 'bytes' in outcome ? errorIn(call, outcome) : outcome
  if (error) failures.report(error, kindOfCall(call))
}

function errorIn(call: Call, resource: Resource): LoadError | undefined {
  const isWhole = call.method === 'GET' && resource.status === WHOLE
  const reason = whyUnusable(resource) ?? (isWhole ? whyUnreadable(call, resource.bytes) : undefined)
  return reason ? new LoadError(call.url, { reason }) : undefined
}

function whyUnreadable(call: Call, bytes: Uint8Array): string | undefined {
  if (endingOf(call.url) !== 'json') return whyDamaged(call.url, bytes)
  return kindOfCall(call) === 'data' || isJson(bytes) ? undefined : 'it is not valid JSON'
}
