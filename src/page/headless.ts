import { setTimeout as sleep } from 'node:timers/promises'
import { PropertySymbol } from 'happy-dom'
import { decoded } from '../server/text.ts'
import { installAudio } from './audio/index.ts'
import { installBrowserChanges } from './browser/index.ts'
import { installCanvas } from './canvas/index.ts'
import { Clock } from './clock/clock.ts'
import { endTask } from './clock/drain.ts'
import { installFrames } from './clock/frames.ts'
import { Throttle } from './clock/throttle.ts'
import { contentsOf, installBrowser } from './dom/browser.ts'
import { installCustomElements } from './dom/custom-elements.ts'
import { installEvents } from './dom/events.ts'
import { installExtras } from './dom/extras.ts'
import { installKnownTags } from './dom/known-tags.ts'
import { guardPrototypes } from './dom/prototypes.ts'
import { installStringSetters } from './dom/strings.ts'
import { installUncaught } from './dom/uncaught.ts'
import { createDom, exposeDom } from './dom/window.ts'
import { createFaults } from './faults.ts'
import { installGl } from './gl/index.ts'
import { installInput } from './input/index.ts'
import { installLayout } from './layout/index.ts'
import { shown } from './loads/failures.ts'
import { installNetwork, type Network } from './loads/index.ts'
import { LateFiles } from './loads/late.ts'
import { createLoadQueue } from './loads/queue.ts'
import { installMessages } from './messages/index.ts'
import { installScripts } from './modules/index.ts'
import type { PageOptions } from './options.ts'
import type { Page } from './page.ts'
import { createPatches, type Patches } from './patches.ts'
import { watchTestConsole } from './realm/console.ts'
import { mirrorGlobals } from './realm/mirror.ts'
import { installNewerJavaScript } from './realm/newer-javascript.ts'
import { createRealm } from './realm/realm.ts'
import { checkReceivers } from './realm/receivers.ts'
import { installScope } from './realm/scope.ts'
import type { WarmRealm } from './realm/warm.ts'
import { installRefusals } from './refusals/index.ts'
import type { Tab } from './tab.ts'

/** A game that answers each load with another, as a long poll does, goes on with that while frames run. */
const MOST_ROUNDS = 2000
const REMARKS_SHOWN = 4
const NO_FAULTS = Object.freeze([])

/** Opens an empty page with no browser. Its globals are the test's too, until it closes. */
export async function openHeadlessPage(options: PageOptions, warm?: WarmRealm): Promise<Page> {
  const patches = createPatches()
  try {
    return await assemble(options, patches, warm)
  } catch (error) {
    patches.undo()
    throw error
  }
}

async function assemble(options: PageOptions, patches: Patches, warm?: WarmRealm): Promise<Page> {
  const dom = await createDom(options)
  const realm = warm?.realmFor(JSON.stringify([options.url.pathname, options.folder])) ?? createRealm()
  const window = realm.global
  const faults = createFaults()
  const clock = new Clock(faults)
  const loads = createLoadQueue(faults, options.lateFiles && new LateFiles(clock, options))
  const throttle = new Throttle(clock)
  const { random, countTimers } = installScope(realm, { options, clock, faults, loads, throttle })
  const frames = installFrames(realm, clock, faults, options.fps)
  const events = installEvents({ window, dom, clock, faults, ...patches })
  exposeDom(realm, dom)

  const { patch, onClose } = patches
  const { document } = window
  const activation = { hasBeenActive: false, isActive: false }
  const tab: Tab = {
    options,
    realm,
    window,
    document,
    dom,
    clock,
    random,
    loads,
    events,
    faults,
    activation,
    patch,
    onClose,
  }
  installBrowser(tab)
  installStringSetters(tab)
  installKnownTags(tab)
  installCustomElements(tab)
  installUncaught(tab)
  const network = installNetwork(tab)
  installCanvas(tab, network)
  installAudio(tab, network)
  const renders = installGl(tab)
  const layout = await installLayout(tab)
  const input = installInput(tab, layout)
  const browser = installBrowserChanges(tab, { input, layout, contexts: renders.contexts, throttle })
  const scripts = installScripts(tab, network)
  installMessages(tab, network, scripts)

  installExtras(tab)
  installRefusals(tab)
  checkReceivers(realm)
  if (options.isMounted) onClose(installNewerJavaScript(globalThis))
  guardPrototypes(tab)
  let unmirror = mirrorGlobals(tab)
  const ownListeners = events.countListeners()
  let closed = false
  let frame = 0
  let isInTick = false
  watchTestConsole(faults, patch, () => isInTick)
  // Other faults may be allowed or harmless, and must not change the tick on which anything happens.
  const hasThrown = () => faults.pending.some(({ kind }) => kind === 'uncaught' || kind === 'runaway')

  const page: Page = {
    options,
    window: window as Page['window'],
    document,
    devices: input,
    layout,
    renders,
    send: (record) =>
      record.type === 'browser' || record.type === 'resize' ? browser.send(record) : input.send(record),
    endTask,
    sleep,
    get wantsFrame() {
      return frames.wanted
    },
    get wantsTick() {
      return frames.wanted || clock.hasTasks || loads.pending > 0
    },
    get awaitedLoad() {
      return loads.awaited
    },
    get awaitedRoute() {
      return network.awaitedRoute()
    },
    get lateFiles() {
      return loads.late
    },
    get randomDraws() {
      return random.position
    },
    takeFaults: () => (faults.pending.length > 0 ? faults.pending.splice(0) : NO_FAULTS),
    remarks: () => [...network.failures.remarks(), ...[...faults.remarks].slice(-REMARKS_SHOWN)],
    remark: (text) => faults.remark(text),
    failedLoads: network.failures.all,
    locateStack: (stack) => scripts.locate(stack),
    isHeard: (target, type) => events.isHeard(target, type),
    countLive: () => ({
      ...renders.countResources(),
      listeners: events.countListeners() - ownListeners,
      timers: countTimers(),
    }),
    loadedFiles: () => loadedFiles(network),
    importModule: (path) => scripts.import(path),
    storage: () => contentsOf(window.localStorage),
    loadDocument: () => scripts.loadDocument(),
    get hasLoaded() {
      return scripts.loaded
    },
    get navigation() {
      return tab.navigation
    },
    async unload() {
      for (const type of ['beforeunload', 'pagehide', 'unload']) await events.fire(window, new window.Event(type))
    },
    async replace(url, seed) {
      const storage = { ...options.storage, local: page.storage(), session: contentsOf(window.sessionStorage) }
      await page.close()
      const firstPage = options.firstPage ?? options.url.pathname
      return openHeadlessPage({ ...options, firstPage, url, storage, seed, epoch: options.epoch + clock.now })
    },
    async tick() {
      isInTick = true
      const rendersBefore = renders.count
      const delivery = browser.isFrozen ? undefined : input.deliver()
      if (delivery) await delivery
      const changes = browser.deliver()
      if (changes) await changes
      const { isFrozen, isHidden } = browser
      if (loads.pending > 0 && !isFrozen) await loads.land()
      // A busy-wait may have run the clock past some frames. A browser drops them.
      frame = Math.max(frame + 1, Math.ceil((clock.now * options.fps) / 1000 - 1e-6))
      const time = (frame * 1000) / options.fps
      if (clock.isDue(time) && !isFrozen) await clock.runDue(time)
      clock.advance(time)
      const hasFrame = !isFrozen && !isHidden
      await (hasFrame ? frames.run() : endTask())
      const rendering = hasFrame && layout.update()
      if (rendering) await rendering
      renders.endFrame()
      clock.growth.endTick(renders.count - rendersBefore)
      frames.growth.endTick(renders.count - rendersBefore)
      isInTick = false
    },
    async landLoads() {
      await endTask()
      for (let round = 0; round < MOST_ROUNDS && !hasThrown(); round++) {
        if (loads.pending === 0 && !clock.isDue(clock.now)) return
        await loads.land()
        await clock.runDue(clock.now)
      }
    },
    async withoutPageGlobals<T>(work: () => Promise<T>) {
      unmirror()
      try {
        return await work()
      } finally {
        if (!closed) unmirror = mirrorGlobals(tab)
      }
    },
    async close() {
      if (closed) return
      closed = true
      for (const queue of [clock, frames, loads]) queue.clear()
      unmirror()
      patches.undo()
      await dom.happyDOM.abort()
      dom[PropertySymbol.destroy]()
    },
  }
  return page
}

function loadedFiles(network: Network): ReturnType<Page['loadedFiles']> {
  return network
    .arrived()
    .filter((url) => !network.isLocal(url))
    .map((url) => ({
      path: decoded(shown(url.replace(/[?#].*/s, ''))).replace(/^\//, ''),
      read: () => network.requestNow({ url }).bytes,
    }))
}
