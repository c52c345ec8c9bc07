import { hide } from '../drivers/browser.ts'
import type { Strike } from './disturbance.ts'

/** The player looks at another tab for half a minute. */
export const hidden: Strike = {
  story: 'the tab was hidden for 30 s',
  cause:
    'a hidden tab gets no frames, while its clock and its timers go on. Clamp the time step, count game time ' +
    'and not the time of day, and forget held keys on blur.',
  takesHandsOff: true,
  stopsFrames: true,
  strike: (run, stay) => hide(run, () => stay('30s')),
}
