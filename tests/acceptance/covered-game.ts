import { expect } from 'vitest'

/** A game with a script of each kind. Each line that matters says whether the tests below play it, or how often. */
export const COVERED_GAME = {
  'index.html': `<!doctype html>
<script src="./old.js"></script>
<script>
  function shout(isLoud) {
    if (isLoud) {
      return 'HEY' // never
    }
    return 'hey' // played
  }
  shout(false) // played
</script>
<script type="module">
  window.pause = () => {
    window.isPaused = true // never
  }
  window.hasModule = true // twice
</script>
<script type="module" src="./src/main.ts"></script>`,
  'old.js': `var interface = 010 // twice
function lose() {
  interface = 0 // never
}`.replaceAll('\n', '\r\n'),
  'src/main.ts': `import './look.css'
import { open } from './döör s.ts'

interface Keys {
  pressed: string[]
}

enum Side { Left, Right }

const keys: Keys = { pressed: [] } // twice
addEventListener('keydown', ({ code }: KeyboardEvent) => {
  keys.pressed.push(code) // twice
  if (code === 'KeyA') {
    open(Side.Left) // once
  } else if (code === 'KeyD') {
    open(Side.Right) // once
  } else {
    void import('./secret.ts') // never
  }
})
const hear = () => Object.assign(window, { heard: ((window as any).heard ?? 0) + 1 })
new Worker(new URL('./thinker.ts', import.meta.url), { type: 'module' }).onmessage = hear
new Worker(new URL('./classic-thinker.js', import.meta.url)).onmessage = hear
Object.assign(window, { fail() {
  throw new Error('on purpose') // played
} })`,
  'src/look.css': 'body { margin: 0 }',
  'src/döör s.ts': `export function open(side: number): string {
  return 'opened ' + side // twice
}
export function lock(): string {
  return 'locked' // never
}
export function knock(): string {
  return 'knocked' // once
}`,
  'src/secret.ts': `document.title = 'secret' as string // never`,
  'src/thinker.ts': `type Move = { to: number }

onmessage = () => {
  postMessage({ to: 2 }) // never
}
postMessage({ to: 1 } satisfies Move) // twice`,
  'src/classic-thinker.js': `onmessage = () => {
  postMessage(2) // never
}
postMessage(1) // twice`,
  'playthroughs/keys.playthrough.ts': `import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { knock } from '../src/döör s.ts'

test.each(['KeyA', 'KeyD'])('presses %s', async (key) => {
  const { game } = await boot({ page: 'index.html', ready: () => true })
  await game.tickUntil(() => game.window.heard === 2)
  await game.keyboard.press(key)
  await game.tick(2)
  if (key === 'KeyA') return
  game.window.setTimeout(game.window.fail)
  await expect(game.tick(2)).rejects.toThrow(/src.main\\.ts:25/)
})

test('a module that the test imports too', () => expect(knock()).toBe('knocked'))`,
}

export const coverageFlags = (provider: string) => [
  '--project=playthrough',
  '--coverage',
  `--coverage.provider=${provider}`,
  '--coverage.reporter=lcovonly',
  '--coverage.include=src/*.{ts,js}',
  '--coverage.include=old.js',
  '--coverage.include=index.html',
]

const COUNTS = { never: 0, once: 1, twice: 2, played: expect.toSatisfy((count) => count > 0) }

export function expectTrueCoverage(lcov: string) {
  const counted = {}
  for (const record of lcov.split('SF:').slice(1)) {
    const [file] = record.split('\n')
    for (const [, line, count] of record.matchAll(/^DA:(\d+),(\d+)/gm)) counted[`${file}:${line}`] = Number(count)
  }
  const marked = Object.entries(COVERED_GAME).flatMap(([file, text]) =>
    text.split(/\r?\n/).flatMap((line, index) => {
      const mark = /\/\/ (\w+)$/.exec(line)?.[1]
      return mark ? [[`${file}:${index + 1}`, COUNTS[mark]]] : []
    }),
  )
  expect(counted).toMatchObject(Object.fromEntries(marked))
}
