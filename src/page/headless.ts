import { PropertySymbol } from 'happy-dom'
import { installAudio } from './audio/index.ts'
import { installCanvas } from './canvas/index.ts'
import { Clock } from './clock/clock.ts'
import { endTask } from './clock/drain.ts'
import { installFrames, type Frames } from './clock/frames.ts'
import { installBrowser } from './dom/browser.ts'
import { installEvents } from './dom/events.ts'
import { guardPrototypes } from './dom/prototypes.ts'
import { installStringSetters } from './dom/strings.ts'
import { installUncaught } from './dom/uncaught.ts'
import { createDom, exposeDom } from './dom/window.ts'
import { createFaults } from './faults.ts'
import { installGl, type Renders } from './gl/index.ts'
import { installInput, type Devices } from './input/index.ts'
import { installLayout, type Layout } from './layout/index.ts'
import { installNetwork, type Network } from './loads/index.ts'
import { createLoadQueue } from './loads/queue.ts'
import { installMessages } from './messages/index.ts'
import { installScripts, type Scripts } from './modules/index.ts'
import type { PageOptions } from './options.ts'
import { createPatches, type Patches } from './patches.ts'
import { mirrorGlobals } from './realm/mirror.ts'
import { createRealm } from './realm/realm.ts'
import { installScope } from './realm/scope.ts'
import type { Tab } from './tab.ts'

/** A browser tab without a browser. Nothing happens in it between calls of `tick` and `landLoads`. */
export interface Page extends Tab {
  readonly network: Network
  readonly scripts: Scripts
  readonly layout: Layout
  readonly devices: Devices
  readonly renders: Renders
  readonly frames: Frames
  /** One animation frame: queued input, loads that have ended, due timers, frame callbacks, then rendering. */
  tick(): Promise<void>
  /** Lands loads, and runs tasks that are due, until there are none or the game faults. The clock stands still. */
  landLoads(): Promise<void>
  /** Runs the harness's own work, such as importing a library, with Node's globals in place of the page's. */
  offstage<T>(work: () => Promise<T>): Promise<T>
  close(): Promise<void>
}

/** A game that answers each load with another, as a long poll does, goes on with that while frames run. */
const MOST_ROUNDS = 2000

/** Opens an empty page. Its globals are the test's too, until it closes. */
export async function openPage(options: PageOptions): Promise<Page> {
  const patches = createPatches()
  try {
    return await assemble(options, patches)
  } catch (error) {
    patches.undo()
    throw error
  }
}

async function assemble(options: PageOptions, patches: Patches): Promise<Page> {
  const dom = await createDom(options)
  const realm = createRealm()
  const window = realm.global
  const faults = createFaults()
  const clock = new Clock(faults)
  const loads = createLoadQueue()
  const random = installScope(realm, { options, clock, faults, loads })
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
  installUncaught(tab)
  const network = installNetwork(tab)
  installCanvas(tab, network)
  installAudio(tab, network)
  const renders = installGl(tab)
  const layout = await installLayout(tab)
  const devices = installInput(tab, layout)
  const scripts = installScripts(tab, network)
  installMessages(tab, network, scripts)

  guardPrototypes(tab)
  let unmirror = mirrorGlobals(tab)
  let closed = false
  let frame = 0

  return Object.assign(tab, {
    network,
    scripts,
    layout,
    devices,
    renders,
    frames,
    async tick() {
      const input = devices.deliver()
      if (input) await input
      if (loads.pending > 0) await loads.land()
      // A busy-wait may have run the clock past some frames. A browser drops them.
      frame = Math.max(frame + 1, Math.ceil((clock.now * options.fps) / 1000 - 1e-6))
      const time = (frame * 1000) / options.fps
      if (clock.isDue(time)) await clock.runDue(time)
      clock.advance(time)
      await frames.run()
      const rendering = layout.update()
      if (rendering) await rendering
      renders.endFrame()
    },
    async landLoads() {
      await endTask()
      for (let round = 0; round < MOST_ROUNDS && faults.uncaught.length === 0; round++) {
        if (loads.pending === 0 && !clock.isDue(clock.now)) return
        await loads.land()
        await clock.runDue(clock.now)
      }
    },
    async offstage<T>(work: () => Promise<T>) {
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
  })
}
