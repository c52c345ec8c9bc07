import type { Camera } from 'three'
import type { Activity } from '../drivers/activity.ts'
import { finalFailure } from '../drivers/failure.ts'
import type { Run } from '../drivers/run.ts'
import { seconds } from '../text/wording.ts'
import { bodyFinder, moveKeyFinder } from './body.ts'
import { whyCanvasIsUnseen } from './canvas.ts'
import type { HealthCheck } from './check.ts'

/** In seconds. A canvas that fades in, or is hidden while a level loads, shows within the first. */
const GRACE = 5
const LOOK_EVERY = 0.25
/** A raw walk is looked at as it sets off, and from then on only at one in so many of the looks. */
const WALKING_LOOKS = 4

/** The player is acting in a world that it cannot see. */
interface Blindness {
  since: number
  /** The action in the middle of which the world went from sight. That may be its goal, as with an end screen. */
  during?: Activity
}

/** The player can see the world that it acts in. A menu, in which it does not, may hide the canvas for any time. */
export const nothingToSee: HealthCheck = (run) => {
  const isMovedByKeys = rawWalkTest(run)
  const lookEvery = Math.ceil(LOOK_EVERY * run.fps)
  let blindness: Blindness | undefined
  let acting: Activity | undefined
  let hasSeen = false

  function look(isActing: boolean, during?: Activity) {
    const why = whyUnseen(run)
    if (why && isActing) blindness ??= { since: run.time, during }
    if (!why) {
      blindness = undefined
      hasSeen ||= run.page.renders.view !== undefined
    }
    return why
  }

  function failure(why: string) {
    const since = seconds(blindness!.since)
    return finalFailure('nothing-to-see', `there is nothing to see: ${why}`, {
      details: [`The player has been acting in the world, unable to see it, since ${since}.`],
    })
  }

  function beginActing() {
    if (acting === run.activity) return
    acting = run.activity
    look(true)
  }

  run.events.on('approach', beginActing)
  // With no target, a verb may be meant for a map or an inventory that has taken the canvas's place.
  run.events.on('press', () => hasSeen || beginActing())
  run.events.on('leave', () => (blindness = undefined))
  run.events.on('activityEnd', (activity) => {
    if (acting === activity) acting = undefined
    if (blindness?.during === activity) blindness = undefined
  })
  // An action that cannot be done blind fails before the grace is over, and would blame the wrong thing.
  run.events.on('failure', (other) => {
    const why = blindness && other.facts.kind !== 'nothing-to-see' && whyUnseen(run)
    if (why) other.add({ details: [...(other.facts.details ?? []), `There is nothing to see: ${why}.`] })
  })
  run.events.on('tick', () => {
    const isWalking = isMovedByKeys()
    const isWatched = blindness || acting || !hasSeen
    const isDue = isWatched ? run.frame % lookEvery === 0 : isWalking && run.frame % (WALKING_LOOKS * lookEvery) === 0
    if (!isDue && !(isWalking === 'sets off' && !blindness)) return
    const why = look(acting ? run.hands.held.size > 0 : Boolean(isWalking), acting)
    if (why && blindness && run.time - blindness.since >= GRACE) throw failure(why)
  })

  return {
    async afterBeat() {
      if (blindness) await run.until(() => !look(false) || !blindness)
    },
  }
}

/**
 * Makes the test, for each tick, of whether raw keys are walking the body. The same keys may work a menu, so a body
 * counts only if it stood still until they went down.
 */
function rawWalkTest(run: Run): () => 'sets off' | 'walks' | undefined {
  const findBody = bodyFinder(run)
  const findKey = moveKeyFinder(run)
  let last = NaN
  let wasStill = false
  let isWalking = false
  return () => {
    const body = findBody()
    if (!body) return undefined
    const { elements } = body.object.matrixWorld
    const mark = elements[12] + Math.PI * elements[14]
    const hasMoved = mark !== last
    last = mark
    if (run.activity?.isInWorld || findKey() === undefined) {
      wasStill = !hasMoved
      isWalking = false
      return undefined
    }
    if (isWalking) return 'walks'
    isWalking = wasStill && hasMoved
    return isWalking ? 'sets off' : undefined
  }
}

function whyUnseen(run: Run): string | undefined {
  const { view, reachesScreen } = run.page.renders
  if (!view) return undefined
  const offScreen = 'the world is drawn only into a render target, and no pass puts that on the screen'
  return whyCanvasIsUnseen(run) ?? whyCameraIsBlind(view.camera) ?? (reachesScreen ? undefined : offScreen)
}

const SETTINGS = ['fov', 'aspect', 'zoom', 'near', 'far', 'left', 'right', 'top', 'bottom']

function whyCameraIsBlind(camera: Camera): string | undefined {
  const settings = SETTINGS.filter((name) => name in camera).map((name) => `${name} ${Reflect.get(camera, name)}`)
  const wrong = camera.projectionMatrix.elements.find((value) => !Number.isFinite(value))
  if (wrong !== undefined) return `the camera's projection matrix holds ${wrong} (${settings.join(', ')})`
  if (camera.matrixWorldInverse.elements.some(Number.isNaN)) return "the camera's view matrix holds NaN"
  return undefined
}
