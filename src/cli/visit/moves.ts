import type { Game } from '../../drivers/game.ts'
import type { Span } from '../../drivers/span.ts'
import type { Play } from '../../session/play.ts'
import { literal } from '../init/literal.ts'

// Each of these is tried on the game and then written into its playthrough, so it has both forms side by side.

export interface Move {
  /** For a beat's name. */
  words: string
  play(play: Play): Promise<void>
  /** A beat's body. */
  source: string
}

/** What shows that a move has worked. */
export interface Sign {
  holds(game: Game): boolean
  /** The members of a beat's guards. */
  guards: string[]
}

export const click = (selector: string, label = ''): Move => ({
  words: `clicks ${label ? `"${label}"` : selector}`,
  play: ({ player }) => player.click(selector),
  source: `({ player }) => player.click(${literal(selector)})`,
})

export const press = (code: string, hold: Span & string): Move => ({
  words: `presses ${code.replace(/^Key/, '')}`,
  play: ({ game }) => game.keyboard.press(code, { hold }),
  source: `({ game }) => game.keyboard.press(${literal(code)}, { hold: ${literal(hold)} })`,
})

export const drag: Move = {
  words: 'drags the mouse',
  async play({ game }) {
    game.mouse.moveTo(640, 360)
    game.mouse.down()
    await game.tick()
    game.mouse.moveBy(200, 0)
    await game.tick()
    game.mouse.up()
  },
  source: `async ({ game }) => {
  game.mouse.moveTo(640, 360)
  game.mouse.down()
  await game.tick()
  game.mouse.moveBy(200, 0)
  await game.tick()
  game.mouse.up()
}`,
}

export const wait: Move = {
  words: 'waits',
  play: ({ game }) => game.tick('1s'),
  source: `({ game }) => game.tick('1s')`,
}

export const goesAway = (selector: string): Sign => ({
  holds: (game) =>
    !game.document.querySelector(selector)?.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true }),
  guards: [
    `achieves: ({ game }) =>
  !game.document.querySelector(${literal(selector)})?.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true })`,
  ],
})

export const changesText = (selector: string, was: string): Sign => ({
  holds: (game) => game.text(selector) !== was,
  guards: [
    `before: ({ game }) => game.text(${literal(selector)})`,
    `achieves: ({ game }, was) => game.text(${literal(selector)}) !== was`,
  ],
})

export const capturesMouse: Sign = {
  holds: (game) => game.document.pointerLockElement !== null,
  guards: ['achieves: ({ game }) => game.document.pointerLockElement !== null'],
}
