import { clicking } from './click.ts'
import { driving } from './drive.ts'
import { tilting } from './stick.ts'
import { strafing } from './strafe.ts'
import type { WayOfMoving } from './way.ts'

/** The first that recognises `controls.move` is used. */
const WAYS: WayOfMoving[] = [clicking, tilting, driving, strafing]

export const wayOfMoving = (move: unknown): WayOfMoving | undefined => WAYS.find((way) => way.recognises(move))
