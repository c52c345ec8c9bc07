import type { Game } from '../../drivers/game.ts'
import type { Span } from '../../drivers/span.ts'
import type { Play } from '../../session/play.ts'
import { literal } from '../init/literal.ts'

// Each of these is tried on the game and then written into its playthrough, so it has both forms side by side.

export interface Move {
  /** For a beat's name. */
  words: string
  play(play: Play): Promise<void>
  /** The same as statements. */
  lines: string[]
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
  lines: [`await player.click(${literal(selector)})`],
})

export const press = (code: string, hold: Span & string): Move => ({
  words: `presses ${code.replace(/^Key/, '')}`,
  play: ({ game }) => game.keyboard.press(code, { hold }),
  lines: [`await game.keyboard.press(${literal(code)}, { hold: ${literal(hold)} })`],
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
  lines: [
    'game.mouse.moveTo(640, 360)',
    'game.mouse.down()',
    'await game.tick()',
    'game.mouse.moveBy(200, 0)',
    'await game.tick()',
    'game.mouse.up()',
  ],
}

export const wait: Move = {
  words: 'waits',
  play: ({ game }) => game.tick('1s'),
  lines: ["await game.tick('1s')"],
}

/** A screen may be shown before it listens, so a move is written with the wait after which it was seen to work. */
export const after = (seconds: number, move: Move): Move => ({
  words: move.words,
  async play(play) {
    await play.game.tick(`${seconds}s`)
    await move.play(play)
  },
  lines: [`await game.tick('${seconds}s')`, ...move.lines],
})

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
