import { remark } from '../../actions/action.ts'
import { perform } from '../../drivers/activity.ts'
import { liftKeys, pass } from '../../drivers/browser.ts'
import type { Input } from '../../drivers/controls.ts'
import { finalFailure, toFailure } from '../../drivers/failure.ts'
import type { Run } from '../../drivers/run.ts'
import type { Span } from '../../drivers/span.ts'
import { moveInputsOf } from '../../health/body.ts'
import { figure } from '../../text/wording.ts'
import type { Account, DisturbancePlan, Strike, Timing } from '../disturbance.ts'
import { Drift } from './drift.ts'
import { Entrance } from './entrance.ts'
import { Gait } from './gait.ts'
import { momentTest } from './moment.ts'
import { WayBack } from './way-back.ts'

/** A game that plays on is left alone for no longer than this. */
const SHORT_STAY = '200ms'
/** How long a game has to show that it has paused, or to go on by itself. */
const GLANCE = '50ms'
/** How long the body may take to answer its keys: at once, and after a countdown. */
const ANSWER = '300ms'
const COUNTDOWN = '5s'
/** In strides: after the disturbance, after a pause that may take a moment to end, and after keys that were seen to come up. */
const WATCH = { first: { least: 2, most: 12 }, afterPause: { least: 6, most: 12 }, second: { least: 2, most: 12 } }
/** A body that has gone on for so many strides, and that its keys then take no further, has walked into something. */
const STRIDES_TO_A_WALL = 1.5

interface Setting {
  disturbance: Strike
  plan: DisturbancePlan
  account: Account
  resume: (() => unknown) | undefined
}

/**
 * Strikes once, in the plan's beat, and then does what a person would: gets back into the game, watches for a moment with
 * no key held, and presses its keys again. In a control run the player does all the same, and the browser behaves.
 */
export class Striker {
  /** Why the player may still be out of the game. */
  doubt: string | undefined
  readonly #run: Run
  readonly #setting: Setting
  readonly #gait: Gait
  readonly #entrance: Entrance
  readonly #isLooping: () => boolean
  readonly #check: (() => Promise<void>) | void
  /** Undefined outside the beat, and once it has struck. */
  #stopWaiting: (() => void) | undefined

  constructor(run: Run, setting: Setting) {
    const { disturbance, plan } = setting
    this.#run = run
    this.#setting = setting
    this.#gait = new Gait(run)
    this.#entrance = new Entrance(run)
    this.#isLooping = loopTest(run)
    this.#check = disturbance.watch?.(run, setting.account)
    run.events.on('beatStart', (name) => {
      if (name !== plan.beat) return
      const isNow = momentTest(run, this.#gait, disturbance)
      this.#stopWaiting = run.events.on('tick', () => {
        const call = run.activity?.call
        if (isNow()) run.interrupt(() => this.#strike(call))
      })
    })
  }

  /** A beat that has offered no better moment is struck as it ends. */
  async strikeIfLate(): Promise<void> {
    const run = this.#run
    if (!this.#stopWaiting || run.closed) return
    await perform(run, { call: 'the end of the beat' }, () => run.interlude(() => this.#strike()))
  }

  /** `call` is what the walkthrough was doing. */
  async #strike(call = '') {
    const run = this.#run
    this.#stopWaiting!()
    this.#stopWaiting = undefined
    // An action puts its own fingers back, where its controls are by then.
    if (call.startsWith('player.')) for (const finger of run.hands.fingers.held) run.hands.up(finger)
    const held = [...run.hands.held]
    const drift = held.length > 0 && this.#gait.isDriven ? new Drift(run, this.#gait) : undefined
    const { speed, isUnderWay } = this.#gait
    const way = new WayBack(run, this.#entrance, this.#setting.resume, this.#isLooping())
    const timing: Timing = (this.#setting.account.timing = { away: 1 })
    try {
      await this.#beDisturbed(way, timing, speed)
      await this.#getBack(way, timing, isUnderWay && !drift)
      await this.#check?.()
      if (drift) await this.#watchBody(drift, way, held, speed)
      else this.#takeHold(held)
    } catch (thrown) {
      // The action that was going on did nothing wrong, and must not try again.
      throw run.explain(toFailure(thrown).add({ isFinal: true }))
    } finally {
      drift?.stop()
    }
  }

  async #beDisturbed(way: WayBack, timing: Timing, speed: number) {
    const run = this.#run
    const { disturbance, plan } = this.#setting
    const began = run.ticks
    if (plan.control) {
      await run.step()
      if (disturbance.takesHandsOff) liftKeys(run)
      return pass(run, plan.control.away! - 1)
    }
    const stay = async (span: Span) => {
      // A hidden page starts a fade only when it is looked at.
      way.look()
      await pass(run, run.ticksIn(SHORT_STAY))
      const early = way.look()
      const rest = { ticks: Math.max(0, run.ticksIn(span) - run.ticksIn(SHORT_STAY) - 1) }
      const playsOn = () => !disturbance.stopsFrames && speed > 0 && this.#gait.speed > speed / 10
      await run.until(playsOn, { atMost: rest })
      way.acceptChangesSince(early)
    }
    await disturbance.strike(run, stay)
    if (!disturbance.stopsFrames) timing.away = run.ticks - began
  }

  /** `wasCarried` says that the body was moving with no help from the keys. */
  async #getBack(way: WayBack, timing: Timing, wasCarried: boolean) {
    const run = this.#run
    const { disturbance, plan, resume } = this.#setting
    const began = run.ticks
    await pass(run, run.ticksIn(GLANCE))
    const hasHalted = wasCarried && this.#gait.speed === 0
    const mayHavePaused = resume && disturbance.takesHandsOff && run.hands.held.size === 0 && (hasHalted || way.hasNews)
    if (way.sign || (mayHavePaused && this.#gait.latestSpeed === 0)) {
      liftKeys(run)
      await way.take()
    }
    this.doubt = way.sign
    await pass(run, began + (plan.control?.back ?? 0) - run.ticks)
    timing.back = run.ticks - began
  }

  /** Fails the run if the body goes on with no key held, and stops once its keys are seen to come up. */
  async #watchBody(drift: Drift, way: WayBack, held: Input[], speed: number) {
    const run = this.#run
    if (run.hands.held.size > 0) {
      liftKeys(run)
      drift.restart()
    }
    const drifting = await drift.watch(way.hasTried ? WATCH.afterPause : WATCH.first)
    const { distance } = drift
    this.#takeHold(held)
    if (drifting === 'going') {
      await run.step()
      liftKeys(run)
      drift.restart()
      if ((await drift.watch(WATCH.second)) !== 'going') throw this.#stuckKey(held, speed)
      return this.#takeHold(held)
    }

    const answers = (atMost: Span) => run.until(() => this.#gait.latestSpeed > speed / 20, { atMost })
    if (await answers(ANSWER)) return
    if (!way.hasTried) {
      liftKeys(run)
      await way.take()
      this.#takeHold(held)
    }
    if (await answers(COUNTDOWN)) return
    if (distance >= STRIDES_TO_A_WALL && !way.sign) throw this.#stuckKey(held, speed)
    this.doubt ??= 'the body no longer answers its keys'
  }

  #takeHold(held: Input[]) {
    const { hands } = this.#run
    const lifted = held.filter((input) => !hands.held.has(input))
    if (lifted.length > 0) remark(this.#run, `press ${lifted.join(', ')} again`)
    for (const input of lifted) hands.down(input)
  }

  #stuckKey(held: Input[], speed: number) {
    const moving = 'left' in moveInputsOf(this.#run) ? 'walking' : 'moving'
    return finalFailure('stuck-key', `the body kept ${moving} with no key held`, {
      details: [`${held.join(' and ')} had been moving it at ${figure(speed)} a second. Undisturbed, it stops.`],
    })
  }
}

/** Makes the test of whether the game has run without a break for a second, or all along. One that draws on demand has not. */
function loopTest(run: Run): () => boolean {
  let idleAt = -Infinity
  run.events.on('tick', () => {
    if (run.lastLiveFrame < run.frame) idleAt = run.frame
  })
  return () => run.frame - idleAt > run.fps
}
