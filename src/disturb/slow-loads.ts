import { remark } from '../actions/action.ts'
import { liftKeys, pass } from '../drivers/browser.ts'
import { underCursor } from '../drivers/elements.ts'
import type { Run } from '../drivers/run.ts'
import { awaitHook } from '../drivers/waits.ts'
import type { Account, Condition, Timing } from './disturbance.ts'
import { clickOn, pointOn } from './strike/clicks.ts'

/** One file often leads to the next, after a moment in which it is decoded. */
const QUIET = '250ms'

/**
 * The player hurries: it plays on while files are on their way, which finds what throws. A walkthrough cannot see that
 * its level is not there yet, so any other failure goes to a control run, which hurries only for as long as that went well.
 * If that fails too, a last one has its files on time, and only begins as late.
 */
export const slowLoads: Condition = {
  story: 'when files arrived late and in another order',
  cause:
    'the game can be started before it has loaded, or counts on one file to arrive before another. ' +
    'Keep its buttons disabled until all is there, and wait with Promise.all or a LoadingManager.',
  options(definition, seed, control) {
    if (control?.away !== undefined) return {}
    // The reverse upsets every pair of files, so that is the order for the one seed that is played by default.
    return { lateFiles: seed === String(definition.seed ?? 1) ? 'reversed' : 'shuffled' }
  },
  watch: (run, account, control) =>
    control?.away === undefined ? meetLateFiles(run, account, control) : beginLate(run, account, control.away),
}

function beginLate(run: Run, account: Account, ticks: number) {
  account.timing = {}
  const stop = run.events.on('tick', () => {
    stop()
    run.interrupt(() => pass(run, ticks))
  })
}

function meetLateFiles(run: Run, account: Account, control: Timing | undefined) {
  // A run that has waited hands on for how long, and one that has hurried hands on until when.
  const timing: Timing = (account.timing = control ? { away: 0 } : { hurriedUntil: 0 })
  const limit = control?.hurriedUntil ?? Infinity
  let clicked: { element: Element; markup: string } | undefined
  let wasEarly = false

  run.isInHurry = limit > 0
  for (const type of ['loadingTick', 'interludeTick'] as const)
    run.events.on(type, () => timing.away !== undefined && timing.away++)
  run.events.on('input', (record) => {
    const isPress = record.type === 'touchDown' || (record.type === 'down' && record.input === 'MouseLeft')
    if (!isPress || run.activity?.call !== 'player.click') return
    const element = underCursor(run)
    wasEarly = run.page.lateFiles > 0
    clicked = wasEarly && element ? { element, markup: element.outerHTML } : undefined
  })
  run.events.on('proof', () => {
    if (run.page.lateFiles > 0) timing.hurriedUntil = run.ticks
  })
  run.events.on('activityEnd', () => {
    if (wasEarly) timing.hurriedUntil = run.ticks
    wasEarly = false
  })
  run.events.on('tick', () => {
    run.isInHurry = run.ticks < limit
    if (run.page.lateFiles === 0) return
    if (run.isInHurry) return run.excuseTick()
    run.interrupt(waitForFiles)
  })

  async function waitForFiles() {
    remark(run, 'wait for the files that are on their way')
    const held = [...run.hands.held]
    liftKeys(run)
    while (run.page.lateFiles > 0) {
      await run.until(() => run.page.lateFiles === 0)
      await pass(run, run.ticksIn(QUIET))
    }
    const { handle } = run.definition
    // What it gave at boot was of a game that had not loaded.
    if (handle && limit > 0) run.handle = await awaitHook(run, '`handle`', () => handle(run.game), '60s')
    await clickAgain()
    for (const input of held) run.hands.down(input)
  }

  /** A button that does nothing until the game has loaded does no harm: a person clicks it again. */
  async function clickAgain() {
    const { element, markup } = clicked ?? {}
    clicked = undefined
    const point = element && element.outerHTML === markup && !run.isGoalMet?.() && pointOn(run, element)
    if (point) await clickOn(run, point, 'the first click came before the game had loaded, so click again')
  }
}
