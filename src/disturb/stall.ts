import { stall as stallFor } from '../drivers/browser.ts'
import type { Strike } from './disturbance.ts'

/** As while a shader compiles, or the garbage is collected. */
export const stall: Strike = {
  story: 'one frame took 500 ms',
  cause:
    'one long time step carries things through floors and walls, and makes springs and damping overshoot. ' +
    'Clamp the time step, or cut it into short ones.',
  stopsFrames: true,
  strike: (run) => stallFor(run, '500ms'),
}
