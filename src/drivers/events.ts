import type { Fault, InputRecord } from '../page/page.ts'
import type { Activity } from './activity.ts'
import type { Failure } from './failure.ts'
import type { Located } from './locate.ts'

/** The ways past the input path. */
export type Bypass = 'goTo' | 'pose' | 'shortcut'

/** What a run tells its listeners. They are called in the order in which they subscribed. One that throws fails the call. */
export interface RunEvents {
  /** After each tick of a game that is ready. */
  tick: () => void
  /** After each tick of a page that is still loading, at boot or after a navigation. There is no game to guard yet. */
  loadingTick: () => void
  /** After each tick of an interlude, in place of `tick`. */
  interludeTick: () => void
  /** After those of them in which the player is back in the game, and watches it. */
  watchTick: () => void
  /** The page is about to be replaced. */
  leave: () => void
  /** The player is to forget what it has learnt of walking. */
  forget: () => void
  /** A page has loaded, and its game is ready. */
  ready: () => void
  /** The game has been closed. */
  close: () => void
  /** Something went wrong in the page. */
  fault: (fault: Fault) => void
  /** Input was queued for the next tick. */
  input: (record: InputRecord) => void

  /** A call of the user's that ticks has begun, or has ended in any way. */
  activityStart: (activity: Activity) => void
  activityEnd: (activity: Activity) => void
  /** A driver or an action has failed. The test may yet catch that, unless it is final. */
  failure: (failure: Failure) => void
  /** The player sets about walking to something in the world, aiming at it or reacting to it. */
  approach: (how: 'walk' | 'aim' | 'react') => void
  /** The player is about to press a verb's input, on this target if it has one. */
  press: (target: Located | undefined) => void
  /** The player begins a verb, such as 'player.pour'. That will show only that input was given. */
  verb: (call: string) => void
  /** Something that the walkthrough asked of the game was seen to hold. */
  proof: () => void
  bypass: (kind: Bypass) => void
  /** Something that is no failure, and that the report is to list once. */
  notice: (text: string) => void
  beatStart: (name: string) => void
  /** A beat has passed, with the game as the beat left it. The last is followed by a few more seconds of play. */
  beatEnd: () => void
}
