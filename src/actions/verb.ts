import { isUnder, noteGrab, ownTest } from '../drivers/aim/body.ts'
import { cursorTracker } from '../drivers/aim/cursor.ts'
import { isCaptured } from '../drivers/aim/lock-grip.ts'
import { lookOf } from '../drivers/aim/look.ts'
import { isGone } from '../drivers/aim/marks.ts'
import type { Tracker } from '../drivers/aim/tracker.ts'
import { buttonOf } from '../drivers/controls.ts'
import { Failure } from '../drivers/failure.ts'
import type { Located } from '../drivers/locate.ts'
import type { Run } from '../drivers/run.ts'
import type { Id, Target } from '../drivers/target.ts'
import { settle } from '../drivers/waits.ts'
import { show, sourceOf } from '../text/wording.ts'
import { announce, askUntil, remark } from './action.ts'
import { approach, goNear } from './approach.ts'
import { bindingOf, isMouse, reachOf } from './bindings.ts'
import { turnBodyTo } from './front.ts'
import { hasPanel, isId, pick } from './inventory.ts'
import { findInstrument, findObject, type Operand } from './operands.ts'
import type { Player } from './player.ts'
import { readyMouse, selectVerb, pressInput, type Stroke } from './stroke.ts'
import type { ActOptions } from './vocabulary.ts'

/** A verb with what it is done to and with: 'use "bell" with "mallet"'. */
export interface Sentence {
  verb: string
  target?: Target
  item?: Id
  /** Words it for the log, from the target's label. */
  words(target: string): string
}

/** Between presses under `until`, so that the game sees the input up and has time to answer. */
const PAUSE = '100ms'
/** How long `until` may take to hold once the target has gone. */
const AFTERMATH = '5s'
/** A tap pours next to nothing. */
const POUR = '1s'

export function strokeOf(run: Run, verb: string, { hold, reach, until }: ActOptions): Stroke {
  const binding = bindingOf(run, verb)
  const stroke = {
    ...binding,
    hold: hold ?? binding.hold ?? (verb === 'pour' ? POUR : undefined),
    reach: reach ?? binding.reach,
  }
  if (stroke.hold !== undefined) run.ticksIn(stroke.hold)
  return { ...stroke, until: until && (() => run.ask('`until`', until)) }
}

const labelOf = (operand: Operand) =>
  'located' in operand ? operand.located.label : show('item' in operand ? operand.item : operand.held)

/** Does a verb: walks up, picks the verb and the item, aims, and presses, as often as `until` asks. */
export async function doVerb(player: Player, sentence: Sentence, options: ActOptions = {}): Promise<void> {
  const { run } = player
  const { verb, target, item } = sentence
  const stroke = strokeOf(run, verb, options)
  const object = target === undefined ? undefined : await findObject(run, target)
  const text = sentence.words(object ? labelOf(object) : '').trim()
  announce(run, { type: verb, text, objectId: isId(target) ? target : undefined, itemId: item })
  const instrument = item === undefined ? undefined : await findInstrument(run, item, object)
  // What is carried is chosen first, and then applied to what is in the world.
  const given = [instrument, object].filter((operand) => operand !== undefined)
  const operands = [...given.filter((each) => !('located' in each)), ...given.filter((each) => 'located' in each)]
  const last = operands.at(-1)
  const place = last && 'located' in last ? last.located : undefined
  for (const each of hasPanel(run) ? [] : operands) {
    if (!('item' in each)) continue
    if (place) await lookOf(run).prepare()
    await pick(run, each.item)
  }
  const once = async () => {
    await doOnce(player, verb, stroke, operands)
    if (options.until) remark(run, `${stroke.input} was pressed, for \`until\``)
  }
  await (options.until ? repeat(run, options.until, once, place) : once())
}

/** Does `once` until the user's condition holds. */
export async function repeat(
  run: Run,
  until: () => unknown,
  once: () => Promise<void>,
  target?: Located,
): Promise<void> {
  const holds = () => askUntil(run, until)
  let count = 0
  const never = () => `after ${count} ${count === 1 ? 'try' : 'tries'}, this never held: ${sourceOf(until)}`
  if (holds()) return remark(run, '`until` held already, so nothing was pressed')
  try {
    do {
      if (target && count > 0 && (isGone(target) || isUnder(target.object, ownTest(run)))) {
        if (await run.until(holds, { atMost: AFTERMATH })) return
        throw new Failure('target-gone', `${target.label} has gone, and ${never()}`)
      }
      await once()
      count++
    } while (!(await run.until(holds, { atMost: PAUSE })))
  } catch (error) {
    if (error instanceof Failure && error.facts.kind === 'cap' && count > 0) error.add({ tried: never() })
    throw error
  }
}

async function doOnce(player: Player, verb: string, stroke: Stroke, operands: Operand[]) {
  const { run } = player
  const places = operands.flatMap((each) => ('located' in each ? each.located : []))
  const slots = hasPanel(run) ? operands.flatMap((each) => ('item' in each ? each.item : [])) : []
  const reach = places.length > 0 ? await reachOf(run, stroke, 1) : Infinity
  const usesPanel = stroke.select !== undefined || slots.length > 0
  // A click on the ground would undo the choice of verb, so any walking comes before it.
  const isTap = buttonOf(stroke.input) !== undefined
  if (usesPanel && places.length > 0 && !isTap) await approach(player, places.at(-1)!, reach, stroke.input)
  await selectVerb(run, stroke)
  for (const slot of slots) await pick(run, slot, `pick ${show(slot)}`)
  if (places.length === 0 && !(usesPanel && isMouse(stroke.input))) {
    run.events.emit('press', undefined)
    await readyMouse(run, stroke)
    await pressInput(run, stroke)
  }
  for (const target of places) {
    if (isTap) await tapNear(player, verb, stroke, target, reach)
    else await applyTo(player, verb, stroke, target, usesPanel ? Infinity : reach)
  }
  await settle(run)
}

/** An on-screen button acts on what is near, so there is nothing to aim. */
async function tapNear(player: Player, verb: string, stroke: Stroke, target: Located, reach: number) {
  const { run } = player
  if (isGone(target))
    throw new Failure('target-gone', `${target.label} is not drawn: the game has removed or hidden it.`)
  if (reach < Infinity) await goNear(player, target, reach)
  if (verb === 'grab' && target.instance === undefined) noteGrab(run, target.object)
  run.events.emit('press', target)
  await pressInput(run, stroke)
}

async function applyTo(player: Player, verb: string, stroke: Stroke, target: Located, reach: number) {
  const { run } = player
  const look = lookOf(run)
  let aim = await approach(player, target, reach, stroke.input)
  if (reach < Infinity && (await turnBodyTo(player, target)))
    aim = await approach(player, target, Infinity, stroke.input)
  const trackers: Tracker[] = [aim.track]
  if (look.kind === 'turn' && isMouse(stroke.input) && !isCaptured(run)) {
    trackers.push(cursorTracker(run, target))
    trackers[1]()
  }
  const follow = () => {
    if (isGone(target) || isUnder(target.object, ownTest(run))) look.release()
    else for (const track of trackers) track(true)
  }
  await settle(run, follow)
  if (verb === 'grab' && target.instance === undefined) noteGrab(run, target.object)
  run.events.emit('press', target)
  await pressInput(run, stroke, follow)
  // A blow lands later than the press, on what is under the crosshair then.
  let at = target.position.clone()
  const followIfMoved = () => {
    if (!at.equals(target.position)) follow()
    at = target.position.clone()
  }
  if (verb !== 'grab' && look.kind === 'pointer-lock') await settle(run, followIfMoved)
  look.release()
}
