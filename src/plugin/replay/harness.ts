// The script of the top document in Chromium. It evaluates the playthrough's file once more, and plays its beats on a real page.

import * as audits from '../../audits/index.ts'
import { Attempt, type BeatHost, type Outcome } from '../../beats/attempt.ts'
import { BOOT } from '../../beats/results.ts'
import { NOTHING_RECORDED } from '../../beats/trace/recording.ts'
import { startBackstop } from '../../browser/page/backstop.ts'
import { Camera } from '../../browser/page/camera.ts'
import { addFrameElement, importIn, loadInto } from '../../browser/page/frame.ts'
import { connectToNode } from '../../browser/page/line.ts'
import { Routes } from '../../browser/page/loads/routes.ts'
import { RealPage, type Setting } from '../../browser/page/page.ts'
import {
  HOOKS,
  type Assignment,
  type HarnessFunctions,
  type Hooks,
  type NodeFunctions,
  type Played,
} from '../../browser/protocol.ts'
import { toFailure, type Failure } from '../../drivers/failure.ts'
import { LoadError } from '../../page/loads/failures.ts'
import { endlessLoop } from '../../session/node/backstop/failures.ts'
import { runHooks, withSoftErrors } from '../../sweep/hooks.ts'
import type { Declared } from '../../sweep/protocol.ts'
import { STAND_INS } from '../sweep/stand-in-ids.ts'
import { createStandIns, GLOBALS } from '../sweep/stand-in.ts'
import { importsFromNode, nodeStandIn } from './node-stand-in.ts'
import { portable } from './portable-failure.ts'

const PULSE_MS = 250
/** Enough to reach the user's own line through the harness, or the game's through three. */
const FRAMES = 50

/** One run. A tab plays no other. */
class Harness {
  readonly #routes = new Routes()
  readonly #windowListeners: ((window: Window) => void)[] = []
  #standIns: Record<string, object> = {}
  #assignment!: Assignment
  #declared!: Declared
  #attempt: Attempt<unknown> | undefined
  #camera: Camera | undefined
  #page: RealPage | undefined
  #mounted: HTMLIFrameElement | undefined
  #onHang: ((failure: Failure) => void) | undefined
  #cleanUps: Function[] = []
  /** Why a module of the walkthrough's could not be had. Chromium says only that something could not. */
  #whyUnloaded: string | undefined
  #isWaitingForNode = false

  readonly hooks: Hooks = {
    attach: () => this.#page!.attach(),
    onWindow: (listener) => {
      this.#windowListeners.push(listener)
      const present = this.#page?.window ?? this.#mounted?.contentWindow
      if (present) listener(present)
    },
    standIn: (name) =>
      this.#standIns[name] ??
      nodeStandIn(name, (failure) => this.#attempt?.session.run?.events.emit('failure', failure)),
  }

  readonly functions: HarnessFunctions = {
    boot: (assignment) => this.#boot(assignment),
    play: (index) => this.#turn(this.#declared.beats[index].name, () => this.#attempt!.play(index)),
    finish: () => this.#finish(),
    answerRoute: (request) => this.#routes.answer(this.#declared.definition.routes!, request),
    onFailedLoad: ({ url, importer, file, isAwaited, ...why }) => {
      const error = new LoadError(url, why, importer)
      this.#whyUnloaded ??= error.message
      this.#page?.failures.report(error, file, { isAwaited })
    },
    onBrokenModule: (reason) => {
      this.#whyUnloaded ??= reason
      const error = Object.assign(new SyntaxError(reason), { stack: '' })
      this.#page?.faults.add({ kind: 'uncaught', error, during: 'a script' })
    },
    onWorkerError: (text, stack) =>
      this.#page?.faults.add({ kind: 'logged-error', method: 'error', text, sites: [{ stack }] }),
    onStopped: (stack) => {
      const failure = endlessLoop(this.#attempt?.session.run, stack, this.#assignment.seconds)
      this.#onHang?.(failure)
    },
  }

  async #boot(assignment: Assignment): Promise<Played> {
    this.#assignment = assignment
    for (const [key, value] of Object.entries(assignment.storage)) localStorage.setItem(key, value)
    return this.#turn(
      BOOT,
      () => this.#attempt!.boot((run) => (this.#camera = new Camera(run, node, assignment))),
      () => this.#load(),
    )
  }

  async #load() {
    const { modules, name, namesakes, variant, isMounted, hasGlobals, provided } = this.#assignment
    const { collected, modules: standIns } = createStandIns({ provided })
    const vitest = standIns[STAND_INS.vitest]
    this.#standIns = {
      vitest,
      'vitest-playthrough': standIns[STAND_INS['vitest-playthrough']],
      'vitest-playthrough/audits': audits,
    }

    // What `start` imports has to run in the game's window, so the whole walkthrough does.
    if (isMounted) await loadInto((this.#mounted = addFrameElement()), '/')
    const home = this.#mounted?.contentWindow ?? window
    if (hasGlobals) for (const key of GLOBALS) Reflect.set(home, key, Reflect.get(vitest, key))
    for (const url of modules) {
      await importIn(home, url).catch((error: unknown) => {
        throw this.#whyUnloaded
          ? new Error(`The walkthrough cannot be loaded in Chromium: ${this.#whyUnloaded}`)
          : error
      })
    }

    const [fromNode] = await node.nodeImports()
    const hasDetect = collected.playthroughs.some(({ definition }) => definition.content?.detect)
    if (fromNode && !hasDetect) throw importsFromNode(fromNode)

    this.#declared = collected.playthroughs.filter((declared) => declared.name === name)[namesakes]
    if (!this.#declared) throw new Error(`In Chromium, the file declares no playthrough named ${JSON.stringify(name)}.`)
    const { definition, beats, hooks } = this.#declared
    const checked = beats.map((beat) => withSoftErrors(beat, collected))
    this.#attempt = new Attempt(definition, variant, checked, this.#host(collected.countAssertions))
    this.#cleanUps = await runHooks(hooks, 'beforeAll')
  }

  #host(countAssertions: () => number): BeatHost {
    const { isHeaded, seconds } = this.#assignment
    const setting: Setting = {
      node,
      routes: this.#routes,
      isWatched: isHeaded,
      onOpen: (page) => (this.#page = page),
      onWindow: (window) => this.#windowListeners.forEach((listener) => listener(window)),
      afterTick: () => this.#waitingForNode(this.#camera?.afterTick()),
    }
    return {
      countAssertions,
      openPage: async (options) => new RealPage(options, setting, this.#mounted),
      // Node has done that.
      checkBuild() {},
      startBackstop: (runOf, onHang) => {
        this.#onHang = onHang
        return startBackstop({ seconds, runOf, onHang, isExcused: () => this.#isWaitingForNode })
      },
    }
  }

  async #waitingForNode(work: Promise<void> | undefined) {
    this.#isWaitingForNode = true
    await work
    this.#isWaitingForNode = false
  }

  /** The boot or a beat, between the file's own hooks. */
  async #turn(name: string, play: () => Promise<Outcome>, prepare?: () => Promise<void>): Promise<Played> {
    let outcome: Outcome | undefined
    try {
      await prepare?.()
      const cleanUps = await runHooks(this.#declared.hooks, 'beforeEach')
      outcome = await play()
      await this.#camera?.afterBeat(this.#attempt!.results)
      await runHooks(this.#declared.hooks, 'afterEach', cleanUps)
      return portable(outcome)
    } catch (thrown) {
      const time = this.#attempt?.results.at(-1)?.to ?? 0
      const result = outcome?.result ?? { name, state: 'failed', from: time, to: time, bypasses: [] }
      return portable({ result, failure: outcome?.failure ?? toFailure(thrown) })
    }
  }

  async #finish(): ReturnType<HarnessFunctions['finish']> {
    const { session, results = [] } = this.#attempt ?? {}
    const recording = (await this.#camera?.finish(results)) ?? NOTHING_RECORDED
    if (this.#declared) await runHooks(this.#declared.hooks, 'afterAll', this.#cleanUps)
    return { recording, log: session?.run?.log.toNDJSON() ?? '' }
  }
}

Error.stackTraceLimit = FRAMES
const harness = new Harness()
Reflect.set(globalThis, HOOKS, harness.hooks)
const node = connectToNode<NodeFunctions>(harness.functions)
setInterval(() => void node.onAlive.asEvent(), PULSE_MS)
