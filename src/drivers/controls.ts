import type { Span } from './span.ts'
import type { Id } from './target.ts'

/** A `KeyboardEvent.code`, or 'MouseLeft', 'MouseMiddle', 'MouseRight'. Anything else is an error. */
export type Input = string

export interface Verb {
  input: Input
  /** How long the input stays down. At least one tick. */
  hold?: Span
  /** The player first walks to within this distance of the target. `Infinity` acts from where it stands. */
  reach?: number
  /** A button to click before the target, as in a verb panel. A CSS selector. */
  select?: string
}

/**
 * Defaults: pointer lock, WASD, Shift and Space. The manual lists each verb's own default input.
 * Sensitivity, inversion, speed and the direction of each key are measured in play, never configured.
 */
export interface Controls {
  /** How the player points: a captured mouse, a drag, a free cursor, or the turn keys. */
  look?: 'pointer-lock' | 'drag' | 'cursor' | 'turn'
  move?:
    | 'click'
    | { forward: Input; back?: Input; left: Input; right: Input; run?: Input; jump?: Input }
    | { forward: Input; back?: Input; turnLeft: Input; turnRight: Input; run?: Input; jump?: Input }
  /** What the body fits through, steps over and jumps onto, in world units. Default: from its height. */
  walk?: { radius?: number; step?: number; jump?: number }
  verbs?: Record<string, Input | Verb>
  /** Hotbar keys by item, or a panel that shows some slots at a time. */
  inventory?: { keys: Record<Id, Input> } | { slot: (item: Id) => string; previous?: string; next?: string }
  /** The selector of a dialogue option. */
  answer?: (option: Id) => string
}

export type Move = NonNullable<Controls['move']>

const WASD: Move = { forward: 'KeyW', back: 'KeyS', left: 'KeyA', right: 'KeyD', run: 'ShiftLeft', jump: 'Space' }

export const moveOf = (controls: Controls | undefined): Move => controls?.move ?? WASD
