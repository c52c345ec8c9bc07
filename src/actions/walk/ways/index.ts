import { aircraft } from './aircraft.ts'
import { clicking } from './click.ts'
import { driving } from './drive.ts'
import { hovering } from './hover.ts'
import { tilting } from './stick.ts'
import { strafing } from './strafe.ts'
import type { WayOfFlying, WayOfMoving } from './way.ts'

/** The first that recognises `controls.move` is used. */
const WAYS: WayOfMoving[] = [clicking, tilting, driving, strafing]

export const wayOfMoving = (move: unknown): WayOfMoving | undefined => WAYS.find((way) => way.recognises(move))

/** These are asked before any way of walking. */
const FLYING: WayOfFlying[] = [aircraft, hovering]

export const wayOfFlying = (move: unknown): WayOfFlying | undefined => FLYING.find((way) => way.recognises(move))
