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

/** A verb that is done by an on-screen button. It does not aim. */
export interface TapVerb extends Pick<Verb, 'hold' | 'reach'> {
  /** The button's selector. */
  tap: string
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
    | { forward?: Input; back?: Input; left: Input; right: Input; run?: Input; jump?: Input }
    | { forward: Input; back?: Input; turnLeft: Input; turnRight: Input; run?: Input; jump?: Input }
    /** The selector of an on-screen stick, or of the area in which a floating one appears. */
    | { stick: string; run?: Input | { tap: string }; jump?: Input | { tap: string } }
    /** Hovers or swims. */
    | { forward: Input; back?: Input; left: Input; right: Input; up: Input; down: Input }
    /** An aircraft, which flies where its nose points. */
    | { turnLeft: Input; turnRight: Input; pitchUp: Input; pitchDown: Input; forward?: Input; back?: Input }
  /** What the body fits through, steps over and jumps onto, in world units. Default: from its height. */
  walk?: { radius?: number; step?: number; jump?: number }
  verbs?: Record<string, Input | Verb | TapVerb>
  /** Hotbar keys by item, or a panel that shows some slots at a time. */
  inventory?: { keys: Record<Id, Input> } | { slot: (item: Id) => string; previous?: string; next?: string }
  /** The selector of a dialogue option. */
  answer?: (option: Id) => string
}

type StickMove = Extract<Controls['move'], { stick: string }>

/** `controls.move`, with each on-screen button as an input. The finger on a stick is held under the stick's selector. */
export type Move = Exclude<Controls['move'], StickMove | undefined> | { stick: string; run?: Input; jump?: Input }

const TAP = 'tap '

/** The input that holds an on-screen button. */
export const inputOfButton = (selector: string): Input => TAP + selector

/** The selector in such an input. Undefined for any other. */
export const buttonOf = (input: Input): string | undefined =>
  typeof input === 'string' && input.startsWith(TAP) ? input.slice(TAP.length) : undefined

export const hasStick = (move: unknown): move is StickMove =>
  typeof move === 'object' && move !== null && 'stick' in move

function inputOf(binding: Input | Verb | TapVerb | undefined): Input | undefined {
  if (typeof binding !== 'object') return binding
  return 'tap' in binding ? inputOfButton(binding.tap) : binding.input
}

const WASD: Move = { forward: 'KeyW', back: 'KeyS', left: 'KeyA', right: 'KeyD', run: 'ShiftLeft', jump: 'Space' }

export function moveOf(controls: Controls | undefined): Move {
  const move = controls?.move
  if (!hasStick(move)) return move ?? WASD
  return { stick: move.stick, run: inputOf(move.run), jump: inputOf(move.jump ?? controls?.verbs?.jump) }
}

/** Whether the keys take the body up and down as they do along the ground. */
export function flies(controls: Controls | undefined): boolean {
  const move = moveOf(controls)
  return typeof move === 'object' && ('up' in move || 'pitchUp' in move)
}
