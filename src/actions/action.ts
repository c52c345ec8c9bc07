import { perform } from '../drivers/activity.ts'
import { lookOf } from '../drivers/aim/look.ts'
import { Failure, isFinal } from '../drivers/failure.ts'
import type { LogEvent } from '../drivers/log.ts'
import type { Run } from '../drivers/run.ts'
import type { Span } from '../drivers/span.ts'
import { settle } from '../drivers/waits.ts'
import { didYouMean, show } from '../text/wording.ts'

const CAP = '60s'

export interface Action {
  /** The method of `player`. */
  name: string
  /** As the user gave them, and the names that they may have beside `cap`. */
  options: { cap?: Span } | undefined
  takes: readonly string[]
  /** It acts on the page alone, so the game need not be running. */
  onPage?: boolean
  /** It only walks or waits, and so leaves nothing to be proved. Every other action is a verb. */
  isNoVerb?: boolean
  /** It ends with keys still down, and does not wait for the game to settle. */
  runsOn?: boolean
}

/** What every action shares: its cap, the wait for `settled` on either side, and letting go of its keys. */
export function runAction(run: Run, action: Action, body: () => Promise<void>): Promise<void> {
  const { name, options, onPage, isNoVerb, runsOn } = action
  return perform(run, { call: `player.${name}`, cap: options?.cap ?? CAP, needsFrames: !onPage }, async () => {
    checkOptions(action)
    if (!isNoVerb) run.events.emit('verb', `player.${name}`)
    const before = new Set(run.hands.held)
    const letGo = () => {
      lookOf(run).release()
      for (const input of new Set(run.hands.held)) if (!before.has(input)) run.hands.up(input)
    }
    try {
      await settle(run)
      await body()
      if (runsOn) return
      const held = run.hands.held.size
      letGo()
      if (run.hands.held.size < held) await run.step()
      await settle(run)
    } catch (error) {
      letGo()
      if (!hasEndedAtGoal(run, error)) throw error
      remark(run, "the game stopped its loop, with the beat's goal reached")
    }
  })
}

/** A game may stop its loop at the very goal, as for an end screen, and so leave the action unable to finish. */
function hasEndedAtGoal(run: Run, error: unknown): boolean {
  if (run.ended) return false
  const stoppedUnderIt = run.lastLiveFrame >= run.activity!.began && run.lastLiveFrame < run.frame
  const mayBeOfTheStop = error instanceof Failure && (error.facts.kind === 'dead-loop' || !error.facts.isFinal)
  return stoppedUnderIt && mayBeOfTheStop && run.isGoalMet?.() === true
}

function checkOptions({ options, takes }: Action) {
  if (options === undefined) return
  const names = [...takes, 'cap']
  if (typeof options !== 'object' || options === null || Array.isArray(options) || 'isObject3D' in options)
    throw new Error(`its options are an object with any of ${names.join(', ')}, not ${show(options)}`)
  const stray = Object.keys(options).find((key) => !names.includes(key))
  if (stray !== undefined)
    throw new Error(`it has no option ${show(stray)}.${didYouMean(stray, names) || ` It takes ${names.join(', ')}.`}`)
  const { reach, until } = options as { reach?: unknown; until?: unknown }
  if (reach !== undefined && !(typeof reach === 'number' && reach >= 0))
    throw new Error(`\`reach\` is a distance of 0 or more, not ${show(reach)}`)
  if (until !== undefined && typeof until !== 'function') throw new Error(`\`until\` is a function, not ${show(until)}`)
}

/** Says what the action is doing, in the log and at the head of any failure. */
export function announce(run: Run, event: LogEvent & { text: string }): void {
  run.activity?.trail.push(event.text)
  run.log.write('action', event)
}

/** A line of the log on how the action is going. */
export function remark(run: Run, text: string): void {
  run.log.write('action', { type: 'remark', text })
}

/** Whether an action's `until` holds, which is a proof. */
export function askUntil(run: Run, until: () => unknown): boolean {
  const holds = Boolean(run.ask('`until`', until))
  if (holds) run.events.emit('proof')
  return holds
}

/** Runs a part that the action can do without. If it fails, this logs why and returns false. */
export async function attempt(run: Run, part: () => Promise<unknown>): Promise<boolean> {
  const activity = run.activity!
  const { progress, trail } = activity
  const depth = trail.length
  try {
    await part()
    return true
  } catch (error) {
    if (!(error instanceof Error) || isFinal(error) || run.ended) throw error
    remark(run, `${trail.splice(depth).join(' › ')}: ${error.message}`)
    activity.progress = progress
    return false
  }
}
