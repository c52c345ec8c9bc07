export const GAMES = { light: 'birds=10', heavy: 'birds=300&flocks' }

export const FRAMES_A_MOVE = 30
const KEYS = ['KeyW', 'KeyW', 'KeyD', 'KeyW', 'KeyA', 'KeyS', 'KeyW']

/** What every way plays: each half second, a turn of the mouse and another key. */
export function movesFor(seconds) {
  return Array.from({ length: seconds * 2 }, (_, i) => ({ key: KEYS[i % KEYS.length], dx: ((i * 37) % 200) - 60 }))
}

/** Prints a measurement where the benchmark finds it, among whatever else the command prints. */
export function report(figures) {
  process.stdout.write(`\nfigures ${JSON.stringify(figures)}\n`)
}
