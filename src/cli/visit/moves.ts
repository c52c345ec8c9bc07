import type { Pixel } from '../../drivers/aim/view.ts'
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
  /** The selector of the on-screen stick that it tilts. */
  stick?: string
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

export const type = (selector: string, text: string): Move => ({
  words: `types in ${selector}`,
  async play({ game, player }) {
    await player.click(selector)
    await game.keyboard.type(text)
  },
  lines: [`await player.click(${literal(selector)})`, `await game.keyboard.type(${literal(text)})`],
})

/** The game sees the cursor arrive a tick before anything else. */
const at = ({ x, y }: Pixel, move: Move): Move => ({
  words: move.words,
  async play(play) {
    play.game.mouse.moveTo(x, y)
    await play.game.tick()
    await move.play(play)
  },
  lines: [`game.mouse.moveTo(${x}, ${y})`, 'await game.tick()', ...move.lines],
})

export const clickMouse: Move = {
  words: 'clicks the mouse',
  play: ({ game }) => game.mouse.click('MouseLeft', { hold: '100ms' }),
  lines: ["await game.mouse.click('MouseLeft', { hold: '100ms' })"],
}

export const clickAt = (pixel: Pixel): Move => at(pixel, clickMouse)

/** In steps, since a game may spend the first on telling a drag from a click. */
export const moveMouse: Move = {
  words: 'moves the mouse',
  async play({ game }) {
    for (let step = 0; step < 10; step++) {
      game.mouse.moveBy(15, 5)
      await game.tick()
    }
  },
  lines: ['for (let step = 0; step < 10; step++) {\n  game.mouse.moveBy(15, 5)\n  await game.tick()\n}'],
}

export const moveFrom = (pixel: Pixel): Move => at(pixel, moveMouse)

export const dragFrom = (pixel: Pixel, button: 'Left' | 'Right' | 'Middle'): Move =>
  at(pixel, {
    words: `drags with the ${button.toLowerCase()} button`,
    async play(play) {
      play.game.mouse.down(`Mouse${button}`)
      await play.game.tick()
      await moveMouse.play(play)
      play.game.mouse.up(`Mouse${button}`)
    },
    lines: [
      `game.mouse.down('Mouse${button}')`,
      'await game.tick()',
      ...moveMouse.lines,
      `game.mouse.up('Mouse${button}')`,
    ],
  })

export const wheelAt = (pixel: Pixel): Move =>
  at(pixel, {
    words: 'turns the wheel',
    play: async ({ game }) => game.mouse.wheel(300),
    lines: ['game.mouse.wheel(300)'],
  })

export const tapAt = ({ x, y }: Pixel): Move => ({
  words: 'taps the screen',
  play: ({ game }) => game.touch.tap(x, y),
  lines: [`await game.touch.tap(${x}, ${y})`],
})

export const swipe = (way: string, from: Pixel, to: Pixel): Move => ({
  words: `swipes ${way}`,
  play: ({ game }) => game.touch.swipe([from.x, from.y], [to.x, to.y]),
  lines: [`await game.touch.swipe([${from.x}, ${from.y}], [${to.x}, ${to.y}])`],
})

/** Puts a finger down, and holds it at another place for a second. */
export const slideAndHold = (words: string, from: Pixel, to: Pixel): Move => ({
  words,
  async play({ game }) {
    game.touch.down(0, from.x, from.y)
    await game.tick()
    game.touch.move(0, to.x, to.y)
    await game.tick('1s')
    game.touch.up(0)
  },
  lines: [
    `game.touch.down(0, ${from.x}, ${from.y})`,
    'await game.tick()',
    `game.touch.move(0, ${to.x}, ${to.y})`,
    "await game.tick('1s')",
    'game.touch.up(0)',
  ],
})

export const waitFor = (seconds: number): Move => ({
  words: `waits ${seconds}s`,
  play: ({ game }) => game.tick(`${seconds}s`),
  lines: [`await game.tick('${seconds}s')`],
})

export const wait: Move = { ...waitFor(1), words: 'waits' }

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
  holds: (game) => game.document.querySelector(selector) !== null && game.text(selector) !== was,
  guards: [
    `before: ({ game }) => game.text(${literal(selector)})`,
    `achieves: ({ game }, was) => game.text(${literal(selector)}) !== was`,
  ],
})

export const capturesMouse: Sign = {
  holds: (game) => game.document.pointerLockElement !== null,
  guards: ['achieves: ({ game }) => game.document.pointerLockElement !== null'],
}

export const isDisabled = (selector: string): Sign => ({
  holds: (game) => game.document.querySelector(selector)?.matches(':disabled') === true,
  guards: [`achieves: ({ game }) => game.document.querySelector(${literal(selector)})?.matches(':disabled') === true`],
})
