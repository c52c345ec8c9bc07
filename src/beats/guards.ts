import { Failure, finalFailure, toFailure } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import { untilCounted } from '../drivers/waits.ts'
import type { Session } from '../session/session.ts'
import { seconds, show, sourceOf } from '../text/wording.ts'
import { evidenceOf, shown } from './evidence.ts'
import type { Beat, Check } from './script.ts'

const DEFAULT_CAP = '120s'

/** Plays one beat between its guards. */
export async function playBeat<Handle>(session: Session<Handle>, beat: Beat<Handle>): Promise<void> {
  const { play } = session
  const run = session.run!
  const { requires, always, before, achieves, cap = DEFAULT_CAP } = beat.guards
  const ticks = run.ticksIn(cap)
  const last = run.countedTicks + ticks
  const overrun = `its cap of ${seconds(ticks / run.fps)}`
  const evidence = (label: string, guard: Check<Handle>) => consult(run, label, () => evidenceOf(play, guard))

  const standing = beat.standing.map(({ name, check }) => ({ label: `always ${show(name)}`, check }))
  if (always) standing.push({ label: '`always`', check: always })
  function checkStanding() {
    for (const { label, check } of standing) {
      if (holds(run, label, () => check(play))) continue
      const facts = { subject: label, details: evidence(label, check) }
      throw finalFailure('guard', `${label} does not hold: ${sourceOf(check)}`, facts)
    }
  }

  if (requires && !holds(run, '`requires`', () => requires(play))) {
    const facts = { subject: '`requires`', details: evidence('`requires`', requires) }
    throw new Failure('guard', `\`requires\` does not hold as the beat begins: ${sourceOf(requires)}`, facts)
  }
  checkStanding()
  const earlier = before && consult(run, '`before`', () => before(play))
  const isAchieved = () => holds(run, '`achieves`', () => achieves!(play, earlier))
  function goalFailure(kind: string, what: string, more: string[] = []) {
    const seen = evidence('`achieves`', (now) => achieves!(now, earlier))
    const details = [...seen, ...(before ? [`\`before\` gave ${shown(earlier)}`] : []), ...more]
    return finalFailure(kind, `\`achieves\` ${what}: ${sourceOf(achieves!)}`, { details })
  }
  if (achieves && isAchieved())
    throw goalFailure('goal-already-met', 'already holds as the beat begins, so it would prove nothing')

  const stopGuarding = run.events.on('tick', () => {
    checkStanding()
    if (run.countedTicks > last) throw finalFailure('cap', `the beat has gone past ${overrun}`)
  })
  const stopWatching = run.events.on('watchTick', checkStanding)
  run.isGoalMet = achieves && isAchieved
  try {
    const returned = await beat.body(play)
    await session.conclude('beat')
    if (returned === false) {
      const details = ['To check something, give the beat an `achieves`, or use `expect` or `check`.']
      throw new Failure('returned-false', `the beat's body returned false: ${sourceOf(beat.body)}`, { details })
    }
    if (achieves && !(await untilCounted(run, isAchieved, last))) {
      const hasStopped = run.frame - run.lastLiveFrame > run.fps
      const more = hasStopped ? ['The game has stopped asking for animation frames.'] : []
      throw goalFailure('goal-not-met', `still does not hold at ${overrun}`, more)
    }
    if (achieves) run.events.emit('proof')
    checkStanding()
    await session.conclude('beat')
  } finally {
    run.isGoalMet = undefined
    stopGuarding()
    stopWatching()
  }
}

function consult<T>(run: Run, label: string, guard: () => T): T {
  let value: T
  try {
    value = run.guarding(label, guard)
  } catch (thrown) {
    if (thrown === run.ended) throw thrown
    const failure = finalFailure('guard', `${label} threw: ${toFailure(thrown).reason}`, { subject: label })
    throw Object.assign(failure, { cause: thrown })
  }
  if (typeof (value as PromiseLike<unknown> | undefined)?.then !== 'function') return value
  Promise.resolve(value).catch(() => {})
  throw finalFailure(
    'misuse',
    `${label} returned a promise, which would always count as true. A guard must not be async.`,
  )
}

function holds(run: Run, label: string, guard: () => unknown): boolean {
  const value = consult(run, label, guard)
  if (typeof value === 'boolean') return value
  throw finalFailure('misuse', `${label} must return a boolean, but returned ${show(value)}.`)
}
