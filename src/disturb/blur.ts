import { blur as loseFocus } from '../drivers/browser.ts'
import type { Strike } from './disturbance.ts'

/** As by Alt-Tab: focus and pointer lock go, held keys come up unseen, and focus returns. */
export const blur: Strike = {
  story: 'the window lost focus',
  cause:
    "a key that comes up in another window sends no keyup, so forget held keys on the window's blur event. " +
    'A game that pauses must also be able to go on, and to capture the mouse again.',
  takesHandsOff: true,
  strike: (run, stay) => loseFocus(run, () => stay('1s')),
}
