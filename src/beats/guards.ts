import { CapError, fatal, reasonOf, toError } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import { seconds, show, sourceOf } from '../text/wording.ts'
import type { Session } from '../session/session.ts'
import { evidenceOf, shown } from './evidence.ts'
import type { Beat, Check } from './script.ts'

const DEFAULT_CAP = '120s'

/** Plays one beat between its guards. */
export async function playBeat<Handle>(session: Session<Handle>, beat: Beat<Handle>): Promise<void> {
  const { play } = session
  const run = session.run!
  const { requires, always, before, achieves, cap = DEFAULT_CAP } = beat.guards
  const ticks = run.ticksIn(cap)
  const last = run.frame + ticks
  const overrun = `its cap of ${seconds(ticks / run.fps)}`

  const account = (label: string, source: Function, guard = source as Check<Handle>) =>
    sourceOf(source) + consult(run, label, () => evidenceOf(play, guard))

  const standing = beat.standing.map(({ name, check }) => ({ label: `always ${show(name)}`, check }))
  if (always) standing.push({ label: '`always`', check: always })
  const keep = () => {
    for (const { label, check } of standing) {
      if (!holds(run, label, () => check(play)))
        throw fatal(new Error(`${label} does not hold: ${account(label, check)}`))
    }
  }
  const afterTick = () => {
    keep()
    if (run.frame > last) throw new CapError(`the beat has gone past ${overrun}`)
  }

  if (requires && !holds(run, '`requires`', () => requires(play))) {
    throw new Error(`\`requires\` does not hold as the beat begins: ${account('`requires`', requires)}`)
  }
  keep()
  const earlier = before && consult(run, '`before`', () => before(play))
  const achieved = () => holds(run, '`achieves`', () => achieves!(play, earlier))
  const goal = () =>
    account('`achieves`', achieves!, (seen) => achieves!(seen, earlier)) +
    (before ? `\n  \`before\` gave ${shown(earlier)}` : '')
  if (achieves && achieved()) {
    throw new Error(`\`achieves\` already holds as the beat begins, so it would prove nothing: ${goal()}`)
  }

  run.watchers.add(afterTick)
  try {
    await beat.body(play)
    await session.conclude('beat')
    if (achieves) await reach(run, achieved, last, () => `\`achieves\` still does not hold at ${overrun}: ${goal()}`)
    keep()
    await session.conclude('beat')
  } finally {
    run.watchers.delete(afterTick)
  }
}

async function reach(run: Run, achieved: () => boolean, last: number, failure: () => string) {
  while (!achieved()) {
    const stalled = run.frame - run.lastLiveFrame > run.fps
    if (run.frame >= last)
      throw new CapError(failure() + (stalled ? '\n  The game has stopped asking for animation frames.' : ''))
    await run.step()
  }
}

function consult<T>(run: Run, label: string, guard: () => T): T {
  let value: T
  try {
    value = run.guarding(label, guard)
  } catch (thrown) {
    const error = toError(thrown)
    throw error === run.ended ? error : fatal(new Error(`${label} threw: ${reasonOf(error)}`, { cause: error }))
  }
  if (typeof (value as PromiseLike<unknown> | undefined)?.then !== 'function') return value
  Promise.resolve(value).catch(() => {})
  throw fatal(new Error(`${label} returned a promise, which would always count as true. A guard must not be async.`))
}

function holds(run: Run, label: string, guard: () => unknown): boolean {
  const value = consult(run, label, guard)
  if (typeof value === 'boolean') return value
  throw fatal(new Error(`${label} must return a boolean, but returned ${show(value)}.`))
}
