import { setTimeout as sleep } from 'node:timers/promises'
import type { Request, Route } from 'playwright-core'
import { whyDamaged } from '../../page/loads/damage.ts'
import { whyUnusable } from '../../page/loads/network.ts'
import type { FileKind } from '../../page/page.ts'
import { broken, isRefusal, missing, ORIGIN, type Refusal, type Reply } from '../../server/protocol.ts'
import { decodeText } from '../../server/text.ts'
import { PATHS, type HarnessFunctions, type Why } from '../protocol.ts'
import { builtScriptAt, scriptTag } from './line.ts'
import type { Modules } from './modules.ts'
import type { ReplaySite } from './site.ts'

/** The page itself reports the other kinds, since it knows who asked for them. */
const REPORTED: Record<string, FileKind> = {
  script: 'script',
  stylesheet: 'stylesheet',
  font: 'font',
  document: 'frame',
}
/** The page cannot listen while it waits for a synchronous request. */
const LISTENING_MS = 2000
const ISOLATION = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' }

function reply(type: string, body: string | Uint8Array): Reply {
  return { status: 200, headers: { 'content-type': `${type}; charset=utf-8` }, bytes: Buffer.from(body) }
}

const script = (text: string | Uint8Array) => reply('text/javascript', text)

/** Answers every request of Chromium's, as the page with no browser is answered. None reaches the network. */
export class Requests {
  /** Set once the page has connected. */
  harness: { [Name in 'answerRoute' | 'onFailedLoad' | 'onBrokenModule']: HarnessFunctions[Name] } | undefined
  readonly failures = new Map<string, Why>()
  readonly #site: ReplaySite
  readonly #isIsolated: boolean
  #answering = 0
  #answeredAt = 0

  constructor(site: ReplaySite, isIsolated: boolean) {
    this.#site = site
    this.#isIsolated = isIsolated
  }

  get quietFor(): number {
    return this.#answering > 0 ? 0 : performance.now() - this.#answeredAt
  }

  async answer(route: Route): Promise<void> {
    const request = route.request()
    this.#answering++
    const outcome = await this.#outcomeOf(request).catch((error: Error) => broken(error.message))
    await Promise.race([this.#judge(request, outcome), sleep(LISTENING_MS, undefined, { ref: false })])
    this.#answering--
    this.#answeredAt = performance.now()
    if (isRefusal(outcome)) return route.abort('internetdisconnected')
    const { 'content-length': _length, 'transfer-encoding': _encoding, ...own } = outcome.headers
    const shared = { 'access-control-allow-origin': ORIGIN, 'access-control-allow-credentials': 'true' }
    const isolation = this.#isIsolated ? { ...ISOLATION, 'cross-origin-resource-policy': 'cross-origin' } : {}
    const headers = { ...own, ...shared, ...isolation, 'access-control-expose-headers': Object.keys(own).join() }
    return route.fulfill({ status: outcome.status, headers, body: Buffer.from(outcome.bytes) })
  }

  async #outcomeOf(request: Request): Promise<Reply | Refusal> {
    const site = this.#site
    const url = request.url()
    const path = url.startsWith(`${ORIGIN}/`) ? url.slice(ORIGIN.length) : ''
    if (path === PATHS.top) return reply('text/html', this.#topDocument())
    if (path === PATHS.locate) return reply('text/plain', site.locate(request.postData() ?? ''))
    if (path === PATHS.bytes) return this.#asBase64(request.postData()!)
    const own = site.generated.get(url) ?? (await builtScriptAt(path))
    if (own !== undefined) return script(own)
    if (path.startsWith(PATHS.walkthrough))
      return this.#fromSite(request, ORIGIN + path.slice(PATHS.walkthrough.length), site.walkthrough.modules)
    const isGamesDocument = request.resourceType() === 'document' && !request.frame().parentFrame()?.parentFrame()
    if (isGamesDocument) return path ? reply('text/html', site.document.html) : missing('it is not the game’s site')
    return this.#fromSite(request, url, site.modules)
  }

  async #fromSite(request: Request, url: string, modules: Modules): Promise<Reply | Refusal> {
    const site = this.#site
    const headers = request.headers()
    const asking = { url, method: request.method(), headers, body: request.postDataBuffer() ?? undefined }
    if (site.isRouted(url)) return this.harness!.answerRoute(asking)

    // Chromium asks for a module as for any script, but always with its origin.
    const isScript = request.resourceType() === 'script'
    const mayBeModule = 'origin' in headers && !site.document.classics.has(url)
    if ((isScript && (modules.importers.has(url) || mayBeModule)) || /[?&]worker_file&type=module/.test(url)) {
      const text = await modules.textAt(url)
      return typeof text === 'string' ? script(text) : text
    }
    // Vite tells a style sheet from its module by this header.
    const accept = request.resourceType() === 'stylesheet' ? 'text/css' : headers.accept
    const kept = Object.entries({ ...headers, accept }).filter(([, value]) => value !== undefined)
    const mapped = modules.map.packageFor(url) ?? url
    const file = await site.connection.ask('file', { ...asking, url: mapped, headers: Object.fromEntries(kept) })
    return isScript && !isRefusal(file) && file.status === 200 ? script(decodeText(file.bytes)) : file
  }

  async #judge(request: Request, outcome: Reply | Refusal) {
    const url = request.url()
    const why = isRefusal(outcome) ? outcome : whyNotTheFile(request, outcome)
    if (!why) return void this.failures.delete(url)
    const { reason, install } = why
    this.failures.set(url, { reason, install })
    const file = REPORTED[request.resourceType()]
    if (file === 'script' && 'refused' in why && why.refused === 'broken') return this.harness?.onBrokenModule(reason)
    if (!file) return
    const { modules, document } = this.#site
    const isAwaited = modules.importers.has(url) || document.classics.get(url)?.isAwaited
    return this.harness?.onFailedLoad({ url, reason, install, file, isAwaited, importer: modules.importers.get(url) })
  }

  async #asBase64(url: string): Promise<Reply | Refusal> {
    const file = await this.#site.connection.ask('file', { url })
    return reply('text/plain', isRefusal(file) ? '' : Buffer.from(file.bytes).toString('base64'))
  }

  #topDocument(): string {
    const map = JSON.stringify({ imports: this.#site.walkthrough.libraries }).replaceAll('<', '\\u003c')
    return `<!doctype html><title>playthrough replay</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1, maximum-scale=1">
<script type="importmap">${map}</script>${scriptTag('harness')}<body style="margin: 0; overflow: hidden">`
  }
}

function whyNotTheFile(request: Request, { status, bytes }: Reply): Why | undefined {
  const isWhole = status === 200 && request.method() === 'GET' && /^(fetch|xhr)$/.test(request.resourceType())
  const reason = whyUnusable({ status, bytes }) ?? (isWhole ? whyDamaged(request.url(), bytes) : undefined)
  return reason ? { reason } : undefined
}
