import type { Vector3 } from 'three'
import { hasStick, type Controls } from '../controls.ts'
import type { Run } from '../run.ts'
import { cursorLook } from './cursor-look.ts'
import { dragGrip } from './drag-grip.ts'
import { fingerGrip } from './finger-grip.ts'
import { keyLook } from './key-look.ts'
import { lockGrip } from './lock-grip.ts'
import { mouseLook } from './mouse-look.ts'

/** How the player turns to face something. It keeps what it has measured of the game. */
export interface Look {
  readonly kind: NonNullable<Controls['look']>
  /** Gets the pointer lock if that is needed, and measures the controls if that has not been done. May tick. */
  prepare(): Promise<void>
  /** Drops what it has measured, so that `prepare` measures again. */
  forget(): void
  /** The way the player faces: the camera's, or the body's under turn keys. */
  heading(): Vector3
  /**
   * Queues this tick's input to turn toward a direction in the world, and returns the angle that remains. Call it once
   * a tick. Pitch counts only if the view `pitches`; to leave it alone, give the direction the pitch of `heading()`.
   */
  toward(direction: Vector3): number
  /** Lets go of any key or button that `toward` holds. */
  release(): void
  /** Whether it can look up and down. */
  readonly pitches: boolean
  /** The smallest turn that it can make, in radians. */
  readonly grain: number
  /** Radians of turn that it has asked for and that are still to show. */
  readonly coming: number
  /** Ticks by which it trails a direction that keeps moving. */
  readonly lag: number
}

export function lookOf(run: Run): Look {
  return (run.measures.look ??= createLook(run))
}

function createLook(run: Run): Look {
  const { move, look } = run.definition.controls ?? {}
  const turnKeys = typeof move === 'object' && 'turnLeft' in move ? move : undefined
  const { isOnPhone } = run.hands
  const plainest = hasStick(move) ? 'drag' : isOnPhone ? 'cursor' : 'pointer-lock'
  const kind = look ?? (move === 'click' ? 'cursor' : turnKeys ? 'turn' : plainest)
  if (kind === 'cursor') return cursorLook(run)
  if (kind === 'turn' && turnKeys) return keyLook(run, turnKeys)
  if (isOnPhone) return mouseLook(run, kind, fingerGrip(run))
  return mouseLook(run, kind, kind === 'drag' ? dragGrip(run) : lockGrip(run))
}
