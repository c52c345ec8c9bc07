import { Clock } from '../../page/clock/clock.ts'
import { endTask } from '../../page/clock/drain.ts'
import { createFaults } from '../../page/faults.ts'
import { FailedLoads } from '../../page/loads/failures.ts'
import { createLoadQueue } from '../../page/loads/queue.ts'
import type { PageOptions } from '../../page/options.ts'
import type { Page, Renders } from '../../page/page.ts'
import { createPatches } from '../../page/patches.ts'
import type { PageWindow } from '../../page/realm/realm.ts'
import { isRefusal } from '../../server/protocol.ts'
import { PATHS, type NodeFunctions } from '../protocol.ts'
import { addFrameElement, importIn, loadInto, realmOf, type Frame } from './frame.ts'
import { mirrorGlobals } from './globals.ts'
import { install, type Parts } from './install.ts'
import { createLayout } from './layout.ts'
import { askNow } from './loads/arrivals.ts'
import type { Routes } from './loads/routes.ts'
import { holdClock, realFrame, sleep } from './real-time.ts'

/** What the pages of one run share. */
export interface Setting {
  node: NodeFunctions
  routes: Routes
  isWatched: boolean
  /** A page has been opened, and is the game's from now on. */
  onOpen(page: RealPage): void
  /** Its window has a document in which nothing has run yet. */
  onWindow(window: Window): void
  /** Is awaited at the end of each tick. */
  afterTick(): Promise<void> | undefined
}

/** A game that answers each load with another, as a long poll does, goes on with that while frames run. */
const MOST_ROUNDS = 2000
const REMARKS_SHOWN = 4
const LEAVING = ['beforeunload', 'pagehide', 'unload']

const NO_RENDERS: Renders = {
  view: undefined,
  passes: [],
  reachesScreen: true,
  count: 0,
  seen: { renderers: 0, scenes: 0 },
  displayOf: () => undefined,
  checkUnseenShaders() {},
}

/** The game's page in Chromium: a frame of the window in which the harness runs. */
export class RealPage implements Page {
  readonly options: PageOptions
  readonly faults = createFaults()
  readonly failures = new FailedLoads(this.faults)
  readonly layout = createLayout(() => this.document)
  readonly endTask = endTask
  readonly sleep = sleep
  readonly lateFiles = 0
  readonly window: PageWindow
  hasLoaded = false
  navigation: URL | undefined
  readonly #setting: Setting
  readonly #element: HTMLIFrameElement
  readonly #clock = new Clock(this.faults)
  readonly #loads = createLoadQueue(this.faults)
  readonly #patches = createPatches()
  /** Undefined until the document has begun to load. */
  #parts: Parts | undefined
  /** Chromium is loading the document, for which the clock stands still. */
  #loading: Promise<unknown> | undefined
  #frame = 0

  /** `mounted` is the frame into which the walkthrough was loaded, for a game that it starts by itself. */
  constructor(options: PageOptions, setting: Setting, mounted?: HTMLIFrameElement) {
    this.options = options
    this.#setting = setting
    this.#element = mounted ?? addFrameElement()
    this.window = this.#element.contentWindow as PageWindow
    setting.onOpen(this)
    if (mounted) this.attach()
  }

  /** The document calls this before its first script. */
  attach(): void {
    const { options, window, document, faults, failures } = this
    const { node, isWatched } = this.#setting
    // What is changed in the frame goes with it.
    const { patch } = createPatches()
    const [realm, clock, loads] = [realmOf(window), this.#clock, this.#loads]
    const frame: Frame = { options, realm, window, document, clock, loads, faults, failures, node, patch }
    this.#parts = install(frame, isWatched)
    this.#watchNavigation()
    mirrorGlobals(window, this.#patches.patch)
    window.focus()
    this.#setting.onWindow(window)
  }

  get document(): Document {
    return this.window.document
  }

  get devices(): Page['devices'] {
    return this.#parts!.input
  }

  get renders(): Renders {
    return this.#parts?.renders ?? NO_RENDERS
  }

  get wantsFrame(): boolean {
    return this.#parts?.frames.wanted ?? false
  }

  get wantsTick(): boolean {
    return this.wantsFrame || this.#clock.hasTasks || this.#loads.pending > 0
  }

  get awaitedLoad(): string | undefined {
    return this.#loading ? 'the page' : this.#loads.awaited
  }

  get awaitedRoute(): string | undefined {
    return this.#setting.routes.awaited
  }

  get randomDraws(): number {
    return this.#parts?.random.position ?? 0
  }

  get failedLoads(): Page['failedLoads'] {
    return this.failures.all
  }

  send: Page['send'] = (record) => {
    const { changes, input } = this.#parts!
    if (record.type === 'browser' || record.type === 'resize') changes.send(record)
    else input.send(record)
  }

  async tick(): Promise<void> {
    const { input, changes, frames, renders, animate } = this.#parts!
    const [clock, loads, { fps }] = [this.#clock, this.#loads, this.options]
    const rendersBefore = renders.count
    if (!changes.isFrozen) await input.deliver()
    await changes.deliver()
    const { isFrozen, isHidden } = changes
    if (loads.pending > 0 && !isFrozen) await loads.land()
    // A busy-wait may have run the clock past some frames. A browser drops them.
    this.#frame = Math.max(this.#frame + 1, Math.ceil((clock.now * fps) / 1000 - 1e-6))
    const time = (this.#frame * 1000) / fps
    if (!isFrozen) await clock.runDue(time)
    clock.advance(time)
    if (isFrozen || isHidden) await endTask()
    else {
      await frames.run()
      await animate()
    }
    renders.endFrame()
    for (const { growth } of [clock, frames]) growth.endTick(renders.count - rendersBefore)
    await this.#setting.afterTick()
  }

  async landLoads(): Promise<void> {
    const [clock, loads] = [this.#clock, this.#loads]
    const hasThrown = () => this.faults.pending.some(({ kind }) => kind === 'uncaught' || kind === 'runaway')
    await this.#loading
    await endTask()
    for (let round = 0; round < MOST_ROUNDS && !hasThrown(); round++) {
      if (loads.pending === 0 && !clock.isDue(clock.now)) return
      await loads.land()
      await clock.runDue(clock.now)
    }
  }

  /** Has the latest frame drawn, which it is only if something looks. */
  draw(): void {
    this.#parts?.renders.contexts.draw()
  }

  async loadDocument(): Promise<void> {
    const loading = this.#load()
    this.#loading = loading.catch(() => {}).then(() => (this.#loading = undefined))
    await Promise.all(await loading)
  }

  /** Gives the modules that may be waiting at their top level. */
  async #load(): Promise<Promise<unknown>[]> {
    const { url, firstPage, folder } = this.options
    const opened = await this.#setting.node.openDocument({ page: url.pathname, firstPage, folder }, url.search)
    if (isRefusal(opened)) throw new Error(opened.reason)
    await loadInto(this.#element, Object.assign(new URL(url), { pathname: opened.path }).href)
    if (!this.#parts) throw new Error(`Chromium could not open ${opened.path}.`)
    // Importing a module that has begun to run waits for its top level. What it throws has been reported.
    const scripts = [...this.document.querySelectorAll<HTMLScriptElement>('script[type=module][src]')]
    const running = scripts.map(({ src }) => importIn(this.window, src).catch(() => {}))
    await this.document.fonts.ready
    await realFrame()
    await realFrame()
    this.hasLoaded = true
    return running
  }

  /** The game stays where it is until the session has had its say. */
  #watchNavigation() {
    const { window, faults } = this
    window.navigation.addEventListener('navigate', (event: any) => {
      const url = new URL(event.destination.url)
      if (event.destination.sameDocument) return
      event.preventDefault()
      if (/^https?:$/.test(url.protocol) && typeof event.downloadRequest !== 'string') this.navigation = url
    })
    window.open = (address = '', target = '_blank') => {
      if (/^_(self|top|parent)$/.test(target)) window.location.assign(address)
      else faults.remark(`The game asked for a new window on ${String(address).slice(0, 200)}, and was refused.`)
      return null
    }
    // `unload` has told the game once.
    for (const type of [...LEAVING, 'visibilitychange'])
      window.addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true)
  }

  async unload(): Promise<void> {
    for (const type of LEAVING) {
      this.window.dispatchEvent(new this.window.Event(type))
      await endTask()
    }
  }

  async replace(url: URL, seed: string): Promise<Page> {
    const { options } = this
    if (options.isMounted)
      throw new Error(
        'In Chromium, a game that `start` mounts cannot be reloaded: its walkthrough would go with it. Give it a `page`.',
      )
    this.document.exitPointerLock()
    await endTask()
    await this.close()
    const [firstPage, epoch] = [options.firstPage ?? options.url.pathname, options.epoch + this.#clock.now]
    return new RealPage({ ...options, firstPage, url, seed, epoch }, this.#setting)
  }

  async close(): Promise<void> {
    for (const queue of [this.#clock, this.#parts?.frames, this.#loads]) queue?.clear()
    this.#patches.undo()
    this.#element.remove()
  }

  takeFaults: Page['takeFaults'] = () => this.faults.pending.splice(0)
  remarks = (): string[] => [...this.failures.remarks(), ...[...this.faults.remarks].slice(-REMARKS_SHOWN)]
  remark = (text: string): void => this.faults.remark(text)
  locateStack = (stack: string): string => askNow(PATHS.locate, stack)
  isHeard: Page['isHeard'] = (target, type) => this.#parts!.listeners.isHeard(target, type)
  loadedFiles: Page['loadedFiles'] = () => this.#parts!.arrivals.list()
  storage: Page['storage'] = () => Object.fromEntries(Object.entries(localStorage))

  async withoutPageGlobals<T>(work: () => Promise<T>): Promise<T> {
    this.#patches.undo()
    try {
      return await work()
    } finally {
      if (this.#element.isConnected) mirrorGlobals(this.window, this.#patches.patch)
    }
  }

  countLive(): ReturnType<Page['countLive']> {
    const { renders, listeners, countTimers } = this.#parts!
    return { ...renders.countResources(), listeners: listeners.count(), timers: countTimers() }
  }

  importModule(path: string): Promise<unknown> {
    const imported = this.#setting.node.findModule(path).then((url) => importIn(this.window, url))
    // It needs no tick, so a hook that awaits it must not be given any.
    holdClock(this.#setting.node, imported)
    return imported
  }
}
