import { isCaptured } from '../../drivers/aim/lock-grip.ts'
import type { Input } from '../../drivers/controls.ts'
import type { Run } from '../../drivers/run.ts'
import { isSettled } from '../../drivers/waits.ts'
import { moveInputsOf } from '../../health/body.ts'
import type { Strike } from '../disturbance.ts'
import type { Gait } from './gait.ts'

/** In seconds: how long keys have been held on a body that they drive, on one that moves anyway, or on one that seems not to. */
const HELD = { driven: 0.2, moving: 0.8, raw: 0.5 }
/** In seconds: how long the hands have rested while the game carries out a click, between two keys, or while the beat waits for its goal. */
const RESTED = { byCursor: 0.2, byKeys: 0.6, waiting: 0.1 }

/**
 * Makes the test, for each tick of a beat, of whether to strike now. A good moment is in mid-action, and is one at
 * which a person could let go and take hold again: not in a jump, a drag or a verb's press.
 */
export function momentTest(run: Run, gait: Gait, { comesEarly }: Strike): () => boolean {
  const { hands, fps } = run
  const moveInputs = moveInputsOf(run)
  const { move, look } = run.definition.controls ?? {}
  let isPlayedByCursor = move === 'click' || (move === undefined && (look === 'cursor' || look === 'drag'))
  let heldFor = 0
  let restedFor = 0
  let isPressingVerb = false
  /** How often the player has set about pointing at something, and whether it did so just now. */
  const pointing = { count: 0, isNew: false }

  function beginPointing() {
    pointing.count++
    pointing.isNew = true
  }
  run.events.on('input', (record) => {
    restedFor = 0
    if (record.type === 'down' && Object.values(moveInputs).includes(record.input)) isPlayedByCursor = false
  })
  run.events.on('press', () => (isPressingVerb = true))
  run.events.on('approach', (how) => how === 'aim' && beginPointing())
  run.events.on('verb', (call) => call === 'player.click' && beginPointing())

  const isBrief = (input: Input) => input === moveInputs.jump || input.startsWith('Mouse')

  function isHolding() {
    if (isPressingVerb || [...hands.held].some(isBrief)) return false
    const isRaw = !run.activity?.call.startsWith('player.')
    if (gait.isUnderWay) return heldFor >= (gait.isDriven && gait.keepsPace ? HELD.driven : HELD.moving) * fps
    return isRaw && gait.speed === 0 && heldFor >= HELD.raw * fps
  }

  function isResting() {
    if (!run.activity) return restedFor >= RESTED.waiting * fps
    return restedFor >= RESTED[isPlayedByCursor ? 'byCursor' : 'byKeys'] * fps && (gait.isUnderWay || !isSettled(run))
  }

  /** Both an aim and a click look again before they press, so they do not mind if their mark has moved. */
  function isPointing() {
    const isWanted = comesEarly || (isPlayedByCursor && pointing.count > 1)
    return pointing.isNew && Boolean(isWanted) && !isCaptured(run)
  }

  return () => {
    const isEmptyHanded = hands.held.size === 0
    heldFor = isEmptyHanded ? 0 : heldFor + 1
    restedFor = isEmptyHanded ? restedFor + 1 : 0
    const isNow = isEmptyHanded ? isResting() || isPointing() : isHolding()
    if (isEmptyHanded) isPressingVerb = false
    pointing.isNew = false
    return isNow && run.hooks === 0
  }
}
