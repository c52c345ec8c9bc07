import fs from 'node:fs'
import { join } from 'node:path'
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny'
import { PNG } from 'pngjs'
import { describe, expect, test } from 'vitest'
import { configWith, makeProject, shared } from '../synthetic/vitest-run.ts'

const MINUTES = 60_000
const CLI = 'node_modules/vitest-playthrough/dist/cli/main.js'

function projectWith(copy, files = {}) {
  const project = makeProject({ copy, files: { 'vitest.config.ts': configWith("{ dir: '.' }"), ...files } })
  const chromium = process.env.CHROMIUM_PATH ? { CHROMIUM_PATH: process.env.CHROMIUM_PATH } : {}
  const replay = (args, env) =>
    project.run(process.execPath, [CLI, 'replay', ...args], { ...chromium, NO_COLOR: '1', ...env })
  return { ...project, replay }
}

const smallGames = () => projectWith({ '.': 'tests/browser/replay', 'caught-readback': 'tests/trials/caught-readback' })

test('the room and the adventure play as they do without a browser', { timeout: 15 * MINUTES }, async () => {
  const { replay } = projectWith({ examples: 'examples', playthroughs: 'playthroughs' })
  const files = ['playthroughs/room.playthrough.ts', 'playthroughs/adventure.playthrough.ts']
  const { code, output } = await replay([...files, '--compare', '-t', 'first person|\\(en\\)'])
  expect(output.match(/every beat has the same outcome without a browser/g), output).toHaveLength(2)
  expect(output).toMatch(/(\d+) of \1 beats passed in 2 playthroughs/)
  expect(code).toBe(0)
})

test('games that read from the GPU are played, traced and filmed', { timeout: 5 * MINUTES }, async () => {
  const { replay, root } = smallGames()
  const { code, output } = await replay(['pixels', '--video', 'films'], { PLAYTHROUGH_TRACE: 'on' })
  expect(output).toMatch(/3 of 3 beats passed in 2 playthroughs/)
  expect(code).toBe(0)

  const read = (label) => fs.readFileSync(join(root, new RegExp(`${label} +(\\S*picks-by-gpu\\S*)`).exec(output)[1]))
  const shots = [...String(read('trace')).matchAll(/<img alt="" src="data:image\/png;base64,([^"]+)"/g)]
  const { width, data } = PNG.sync.read(Buffer.from(shots.at(-1)[1], 'base64'))
  const pixels = Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 3)])
  const isGem = ([red, green, blue]) => blue > 200 && Math.min(red, green) < 150
  const isText = (pixel) => pixel.every((channel) => channel > 200)
  expect(width).toBe(480)
  expect(pixels.filter(isGem).length).toBeGreaterThan(1000)
  expect(pixels.slice(0, 30 * width).filter(isText).length).toBeGreaterThan(50)

  expect(fs.readdirSync(join(root, 'films'))).toHaveLength(2)
  const video = new Input({ source: new BufferSource(read('video')), formats: ALL_FORMATS })
  expect(await video.getMimeType()).toMatch(/^video\/webm/)
  expect(await video.computeDuration()).toBeGreaterThan(5)
})

test('--compare names the first beat that differs', { timeout: 5 * MINUTES }, async () => {
  const { code, output } = await smallGames().replay(['pixels', '--compare', '-t', 'picks by GPU'])
  expect(output).toMatch(/✓ waits/)
  expect(output).toMatch(
    /first differs at the beat .picks two gems.: it passes in Chromium, and fails \(not-modelled\)/,
  )
  expect(output).toMatch(/reads back from the GPU.*npx playthrough replay/)
  expect(code).toBe(1)
})

test(
  'saves, reloads, routes, CDNs, typing, transitions, workers, sounds, drags and `start` work',
  { timeout: 5 * MINUTES },
  async () => {
    const { code, output } = await smallGames().replay(['page.playthrough'])
    expect(output).toMatch(/15 of 15 beats passed in 3 playthroughs/)
    expect(output).toMatch(/did not load https:\/\/elsewhere.example\/news.json: offline/)
    expect(code).toBe(0)
  },
)

describe('a broken game is red', { timeout: 5 * MINUTES }, () => {
  const played = shared(() => smallGames().replay(['broken'], { PLAYTHROUGH_BACKSTOP: '4' }))

  test.for([
    ['a throw', /The game threw in a listener: TypeError.*\n +in \S*KeyT.* \(yard\.js:16:/],
    ['a missing file', /The image \/crate\.png failed to load: 404 Not Found/],
    [
      'a shader that lives for a few ticks',
      /fragment shader of .* does not compile: 'glow'.*\n.*\n +> gl_FragColor = glow;/,
    ],
    ['an endless loop', /One callback ran for 4 s.*\n +in KeyL \(yard\.js:27:/],
    ['a promise that never settles', /Nothing has happened for 4 s/],
    ['a module of Node’s', /broken-import\.playthrough\.ts imports node:fs, but/],
    ['an assertion', /expected { visits: '1' } to deeply equal { visits: '2' }[^]*?broken\.playthrough\.ts:13/],
  ])('for %s', async ([, message]) => {
    expect((await played()).output).toMatch(message)
  })

  test('with the exit code and the command that repeats it', async () => {
    const { code, output } = await played()
    expect(output).toMatch(/0 of 7 beats passed in 7 playthroughs/)
    expect(output).toContain('npx playthrough replay broken.playthrough.ts --name throws --seed 1 --fps 60')
    expect(code).toBe(1)
  })
})

test('what is missing or wrong is named before anything is played', async () => {
  const { replay, root } = smallGames()
  const refusal = async (args, env) => {
    const { code, output } = await replay(args, env)
    return `${code} ${output}`
  }
  expect(await refusal([], { CHROMIUM_PATH: '', PATH: '' })).toMatch(
    /^1 A replay needs Chromium, and there is none on PATH[^]*install/,
  )
  expect(await refusal([], { CHROMIUM_PATH: root })).toMatch(/^1 .*CHROMIUM_PATH is .*, which is no program/)
  expect(await refusal(['--fps', 'fast'])).toMatch(/^2 .*--fps/)
  expect(await refusal(['--video', 'pixels.playthrough.ts'])).toMatch(/^2 --video takes the folder/)
  fs.rmSync(join(root, 'node_modules/playwright-core'))
  expect(await refusal([])).toMatch(/^1 [^]*npm install -D playwright-core/)
})
