import type { BirpcReturn } from 'birpc'
import type { Browser, CDPSession, ConsoleMessage, Page } from 'playwright-core'
import type { PageOptions } from '../../page/options.ts'
import { isRefusal } from '../../server/protocol.ts'
import type { EncoderFunctions, HarnessFunctions, NodeFunctions } from '../protocol.ts'
import { launchChromium } from './chromium.ts'
import { openTop } from './line.ts'
import { Requests } from './requests.ts'
import { ReplaySite } from './site.ts'
import { openEncoder } from './video.ts'
import { serveWalkthrough } from './walkthrough.ts'
import { Watchdog } from './watchdog.ts'

export interface TabOptions {
  page: PageOptions
  root: string
  /** The setup files, and then the playthrough's. */
  files: string[]
  isHeaded: boolean
  isFilmed: boolean
  /** The backstop's. */
  seconds: number
}

const VIDEO_QUALITY = 90

/** A Chromium of its own for one run, with the harness in its page. */
export class ChromiumTab {
  harness!: BirpcReturn<HarnessFunctions, object>
  site!: ReplaySite
  readonly #options: TabOptions
  #browser: Browser | undefined
  #encoder: EncoderFunctions | undefined
  #page!: Page
  #watchdog: Watchdog | undefined
  #hasFrames = false

  constructor(options: TabOptions) {
    this.#options = options
  }

  /** Close the tab whether or not this succeeds. */
  async open(): Promise<void> {
    const { page: options, root, files, isHeaded, isFilmed, seconds } = this.#options
    const generated = new Map<string, string>()
    const site = (this.site = new ReplaySite(options, root, await serveWalkthrough(files, generated), generated))
    const first = options.isMounted ? undefined : await site.connection.ask('page', options.url.search)
    const requests = new Requests(site, first !== undefined && !isRefusal(first) && first.isIsolated)

    const browser = (this.#browser = await launchChromium(isHeaded))
    if (isFilmed) this.#encoder = await openEncoder(browser)
    const context = await browser.newContext({
      viewport: options.viewport,
      deviceScaleFactor: options.pixelRatio,
      hasTouch: options.touch,
      isMobile: options.touch,
      userAgent: userAgentFor(options, browser.version()),
      locale: options.locale,
      timezoneId: 'UTC',
      serviceWorkers: 'block',
      bypassCSP: true,
    })
    // A request that the page has given up, or that outlives it, cannot be answered.
    await context.route('**/*', (route) => requests.answer(route).catch(() => {}))
    const page = (this.#page = await context.newPage())
    page.on('dialog', (dialog) => dialog.accept(dialog.defaultValue()).catch(() => {}))
    if (process.env.PLAYTHROUGH_CONSOLE === 'on') page.on('console', (message) => console.log(message.text()))

    page.on('worker', (worker) => worker.on('console', (message) => this.#onWorkerMessage(message)))

    const session = await context.newCDPSession(page)
    await session.send('Input.setInterceptDrags', { enabled: true })
    const watchdog = (this.#watchdog = new Watchdog(session, seconds))
    const { remote } = await openTop<HarnessFunctions>(page, session, this.#functions(session, requests))
    this.harness = requests.harness = remote
    await watchdog.start(
      (stack) => void remote.onStopped.asEvent(stack),
      () => remote.$close(new Error('Chromium’s tab no longer answers, and cannot be stopped.')),
    )
  }

  /** The video so far, if it has a frame. */
  async endVideo(): Promise<Uint8Array | undefined> {
    return this.#hasFrames ? this.#encoder!.finish() : undefined
  }

  /** Resolves once the user has closed the window. */
  async leaveOpen(): Promise<void> {
    this.#watchdog?.close()
    if (this.#page?.isClosed() === false) await new Promise((resolve) => this.#page.once('close', resolve))
  }

  async close(): Promise<void> {
    this.#watchdog?.close()
    await this.#browser?.close()
  }

  #onWorkerMessage(message: ConsoleMessage) {
    // What Chromium itself says, as of a failed request, has no arguments.
    if (message.type() !== 'error' || message.args().length === 0 || this.harness.$closed) return
    const { url, lineNumber, columnNumber } = message.location()
    void this.harness.onWorkerError.asEvent(message.text(), `\n    at ${url}:${lineNumber + 1}:${columnNumber + 1}`)
  }

  #functions(session: CDPSession, requests: Requests): NodeFunctions {
    const page = this.#page
    let drag: Promise<object>
    const awaitDrag = () =>
      (drag = new Promise((resolve) => session.once('Input.dragIntercepted', ({ data }) => resolve(data))))
    void awaitDrag()
    const capture = async (settings: object) =>
      Buffer.from((await session.send('Page.captureScreenshot', settings)).data, 'base64')

    return {
      openDocument: (requester, search) => this.site.openDocument(requester, search),
      findModule: async (path) => this.site.findModule(path),
      nodeImports: async () => this.site.walkthrough.nodeImports,
      whyFailed: async (url) => requests.failures.get(url.replace(/#.*/s, '')),
      quietFor: async () => requests.quietFor,
      onAlive: () => this.#watchdog!.onAlive(),
      resize: (width, height) => page.setViewportSize({ width, height }),
      takeDrag: () => drag.finally(() => void awaitDrag()),
      async sendInput(method, parameters) {
        if (!method.startsWith('Input.')) throw new Error(`${method} is no input.`)
        await session.send(method as never, parameters as never)
      },
      screenshot: () => capture({ format: 'png', optimizeForSpeed: true }),
      film: async (time) => {
        await this.#encoder!.add(await capture({ format: 'jpeg', quality: VIDEO_QUALITY }), time)
        this.#hasFrames = true
      },
    }
  }
}

/** Chromium with no window says so, and some games then refuse to start. */
function userAgentFor({ touch }: PageOptions, version: string): string {
  const [system, kind] = touch ? ['Linux; Android 10; K', 'Mobile '] : ['X11; Linux x86_64', '']
  return `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version} ${kind}Safari/537.36`
}
