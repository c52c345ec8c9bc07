import { ORIGIN, missing, type FileRequest, type Refusal, type Reply } from '../../server/protocol.ts'
import type { PageOptions } from '../options.ts'

export type Handler = PageOptions['routes'][string]

const { Request } = globalThis

/** The entry of `routes` for a URL: the one with the longest prefix. */
export function handlerFor(routes: PageOptions['routes'], url: string): Handler | undefined {
  const longestFirst = Object.entries(routes).sort(([a], [b]) => b.length - a.length)
  return longestFirst.find(([prefix]) => url.startsWith(prefix.replace(/^\/(?!\/)/, `${ORIGIN}/`)))?.[1]
}

export async function answerRoute(handler: Handler, { url, body, ...init }: FileRequest): Promise<Reply | Refusal> {
  try {
    const response = await handler(new Request(url, { ...init, body: body as BodyInit | undefined }))
    if (typeof response?.arrayBuffer !== 'function') throw new TypeError('it did not return a Response')
    if (response.type === 'error') throw new TypeError('it returned a network error')
    const bytes = new Uint8Array(await response.arrayBuffer())
    return { status: response.status, headers: Object.fromEntries(response.headers), bytes }
  } catch (error) {
    return missing(`its entry in \`routes\` failed: ${(error as Error)?.message ?? String(error)}`)
  }
}
