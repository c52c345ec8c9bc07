import type { GameDefinition } from '../drivers/game.ts'
import type { Run } from '../drivers/run.ts'
import type { Span } from '../drivers/span.ts'
import type { PageOptions } from '../page/options.ts'

/** One way in which a browser misbehaves. */
export type Disturbance = 'blur' | 'hidden' | 'stall' | 'resize' | 'context-loss' | 'retina' | 'azerty' | 'slow-loads'

/** What a run is to be disturbed by, as plain data. */
export interface DisturbancePlan {
  name: Disturbance
  /** The beat in which a timed one strikes. */
  beat?: string
  /** Given to a control run, by the run that failed. */
  control?: Timing
}

/** How a run went, in ticks, so that its control run can go the same way. */
export interface Timing {
  /** For how many frames a timed disturbance lasted, or the player waited for slow loads. */
  away?: number
  /** How long it then took to get back into the game. */
  back?: number
  /** Under slow loads: when the player last clicked on the page, or saw a goal met, while files were on their way. */
  hurriedUntil?: number
}

/** What a disturbed run knows of its disturbance, as plain data. */
export interface Account {
  /** Undefined until the disturbance has struck. */
  timing?: Timing
  /** Under a resize: the places on the screen that each beat has given to the raw mouse or touch screen. */
  places?: string[][]
}

interface Worded {
  /** What happens, in a player's words. */
  story: string
  /** What is usually wrong with a game that fails under it. */
  cause: string
}

/** Lasts for the whole run. */
export interface Condition extends Worded {
  /** What the page is opened with. */
  options(definition: GameDefinition<any>, seed: string, control: Timing | undefined): Partial<PageOptions>
  /** Called before any of the game's code, if the player has to behave in another way. */
  watch?(run: Run, account: Account, control: Timing | undefined): void
}

/** Strikes once, in mid-action. */
export interface Strike extends Worded {
  /** It shows only in what is clicked afterwards, so it does not wait for the body to move. */
  comesEarly?: true
  /** The player's hands leave the controls as it begins. */
  takesHandsOff?: true
  /** The game has no frame while it lasts. */
  stopsFrames?: true
  /** `stay` waits for up to a span, and for less if the body goes on moving meanwhile. */
  strike(run: Run, stay: (span: Span) => Promise<void>): Promise<void>
  /** Called before any of the game's code. What it gives is called once the player is back, and may fail the run. */
  watch?(run: Run, account: Account): (() => Promise<void>) | void
}
