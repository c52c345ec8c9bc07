import type { Condition } from './disturbance.ts'

export const azerty: Condition = {
  story: 'on a French keyboard',
  cause:
    'the game reads event.key or event.keyCode, which give the letter on the key: there, W is Z, A is Q, and 1 is &. ' +
    "event.code gives the key's place.",
  options: () => ({ keyboardLayout: 'azerty' }),
}
