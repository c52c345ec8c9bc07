import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { BY_DEFAULT, PLAY, yardProject } from '../synthetic/trace/yard.ts'
import { REPO, shared } from '../synthetic/vitest-run.ts'
import { launchChromium } from './chromium.ts'

const MARKUP = `</title></script></svg>'><img id=broke src=x onerror=broken=1><!--`

const SCRIPT = `
const MARKUP = ${JSON.stringify(MARKUP)}
function events(game, emit) {
  for (const wall of game.findAll('pen')) wall.name = '<b id=broke>pen</b>'
  game.window.addEventListener('keydown', ({ code }) => {
    if (code !== 'KeyB') return
    game.document.querySelector('#play').textContent = MARKUP
    emit({ type: 'ring', text: MARKUP, data: MARKUP })
  })
}
playthrough('yard ' + MARKUP, { ...yard, controls: { walk: { jump: 0 } }, events: (game, emit) => game.tick(1).then(() => events(game, emit)) }, ({ beat }) => {
  beat('starts', ({ player }) => player.click('#play'))
  beat('walks ' + MARKUP, ({ player }) => player.walkTo('lantern'))
  beat('rings', ({ game }) => game.keyboard.press('KeyB', { hold: '1s' }))
  beat('enters the pen', async ({ game, player }) => {
    await game.keyboard.press('KeyW', { hold: '1s' })
    await player.walkTo('statue')
  })
  beat('rests', wait(1))
})

const lane = { page: 'lane.html', body: 'hero' }
const walk = (key) => ({ game }) => game.keyboard.press(key, { hold: '2s' })
function toTheDoor({ beat }) {
  beat('walks east', walk('KeyD'))
  beat('opens the door', { achieves: ({ game }) => game.text('#door') === 'Door: open' }, ({ game }) => game.keyboard.down('KeyE'))
  beat('walks back', async (play) => {
    play.check('sets out', true)
    await walk('KeyA')(play)
  })
}
playthrough('in vain', lane, (script) => {
  toTheDoor(script)
  script.beat('waits', { achieves: () => false, cap: '20s' }, walk('KeyD'))
})
playthrough('a pass', lane, toTheDoor)`

const folder = mkdtempSync(join(tmpdir(), 'traces-'))
let browser
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(async () => {
  await browser?.close()
  rmSync(folder, { recursive: true })
})

/** The project goes when its test ends, so the pages are copied out of it. */
const traces = shared(async () => {
  const lane = readFileSync(join(REPO, 'tests/synthetic/trace/lane.html'))
  const project = yardProject(SCRIPT, { 'lane.html': lane })
  const { tests } = await project.vitest(PLAY, { ...BY_DEFAULT, PLAYTHROUGH_TRACE: 'on' })
  const traced = tests.filter(({ meta }) => meta.trace)
  expect(traced.map(({ title }) => title)).toEqual(['enters the pen', 'waits', 'walks back'])
  const [yard, inVain, pass] = traced.map(({ suite, meta }, index) => {
    const file = join(folder, `${index}.html`)
    writeFileSync(file, project.read(meta.trace.page))
    const played = tests.filter((other) => other.suite === suite && other.meta.beat)
    const ends = played.map((other) => Math.round(other.meta.beat.to * 60))
    return { file, ends, repeat: played[0].meta.playthrough.repeat }
  })
  return { yard, inVain, pass }
})

/** What a reader sees. It runs in the page. */
function shown() {
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((one) => !one.closest('[hidden]'))
  const texts = (selector) => visible(selector).map((one) => one.textContent.trim())
  const { a, b } = visible('svg .player')[0].transform.baseVal.consolidate().matrix
  return {
    tick: document.querySelector('#moment').valueAsNumber,
    beat: visible('#beats [aria-current=true] span')[0].firstChild.textContent.trim(),
    picture: visible('#view img')[0]?.src,
    hud: texts('#hud li span').join(),
    log: texts('#log li span'),
    walked: visible('svg .walked')[0].getTotalLength(),
    heading: (Math.round((Math.atan2(b, a) * 180) / Math.PI) + 360) % 360,
    marks: visible('svg .route, svg .target, svg .blocker').map((one) => one.getAttribute('class')),
    blocker: texts('svg .blocker text')[0],
    focus: document.activeElement.closest('[id]')?.id,
  }
}

async function open(name, { width = 1400 } = {}) {
  const { file, ...facts } = (await traces())[name]
  const permissions = ['clipboard-read', 'clipboard-write']
  const page = await browser.newPage({ viewport: { width, height: 900 }, permissions })
  const trouble = []
  page.on('pageerror', (error) => trouble.push(error.message))
  page.on('request', (request) => request.isNavigationRequest() || trouble.push(request.url()))
  onTestFinished(async () => {
    await page.close()
    expect(trouble).toEqual([])
  })
  await page.goto(pathToFileURL(file).href)
  const see = () => page.evaluate(shown)
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key)
    return see()
  }
  const film = await page.$$eval('#film button', (buttons) =>
    buttons.map((button) => {
      const { src, naturalWidth } = button.querySelector('img') ?? {}
      return { tick: Number(button.dataset.tick), picture: src, width: naturalWidth }
    }),
  )
  return { ...facts, page, see, press, film }
}

test('a trace opens at the failure, and keeps markup as text', async () => {
  const { page, see, ends, film } = await open('yard')
  const atFailure = await see()
  expect(atFailure).toMatchObject({ tick: ends[4], beat: 'enters the pen', blocker: '"<b id=broke>pen</b>"' })
  expect(atFailure.marks).toEqual(expect.arrayContaining(['target', 'blocker']))
  expect(atFailure.hud).toBe(`${MARKUP} WASD walks, B rings the bell. Rings: 1`)
  expect(atFailure.log).toContain(`${MARKUP} ring ${JSON.stringify(MARKUP)}`)
  expect(await page.title()).toBe(`✗ yard ${MARKUP}`)
  expect(await page.locator('#failure > pre').textContent()).toContain('"<b id=broke>pen</b>" is in the way')
  expect(await page.locator('#beats li').last().textContent()).toBe('↓rests')
  expect(film.every(({ width }) => width >= 480)).toBe(true)
  expect(film.filter(({ tick }) => tick > ends[3]).length).toBeGreaterThan(5)
  expect(await page.evaluate(() => [window.broken, document.querySelector('#broke')])).toEqual([undefined, null])
})

test('every panel follows the moment that the keys or the mouse pick', async () => {
  const { page, see, press, ends, film } = await open('yard')
  const atFailure = await see()
  expect((await press('ArrowLeft', 'ArrowLeft')).tick).toBe(film.at(-3).tick)
  const walking = await press('[', '[', 'ArrowLeft')
  expect(walking).toMatchObject({ beat: `walks ${MARKUP}`, marks: ['route', 'target'] })
  expect(walking.hud).toMatch(/^Play .* Rings: 0$/)
  expect(walking.picture).not.toBe(atFailure.picture)
  expect(walking.walked).toBeGreaterThan(0)
  expect(walking.walked).toBeLessThan(atFailure.walked)
  expect(walking.log).toEqual(atFailure.log.slice(0, walking.log.length))
  expect(walking.log.join()).toContain('lantern')
  expect(walking.log.join()).not.toContain(MARKUP)
  expect(await press('End')).toEqual(atFailure)

  await page.click('#beats button >> text=starts')
  expect(await see()).toMatchObject({ tick: ends[1], beat: 'starts' })
  await page.click('#film button:last-child')
  expect((await see()).picture).toBe(atFailure.picture)
})

test('Tab visits each control once, however many beats and pictures there are', async () => {
  const { see, press, ends } = await open('yard')
  const { log } = await see()
  expect((await press('Tab')).focus).toBe('failure')
  expect((await press('Tab')).focus).toBe('copy')
  expect(await press('Tab', 'ArrowLeft')).toMatchObject({ focus: 'moment', tick: ends[4] - 1 })
  expect(await press('Tab', 'ArrowUp', 'ArrowUp')).toMatchObject({ focus: 'beats', tick: ends[2] })
  expect(await press('Tab', 'ArrowRight')).toMatchObject({ focus: 'film', beat: 'rings' })
  expect(await press('Tab', 'Tab', 'Space')).toMatchObject({ focus: 'later', log })
  expect((await press('Tab', ...'statue'.split(''))).log).toEqual(log.filter((line) => line.includes('statue')))
})

test('the times of the log are reached by Tab, and picked by Enter', async () => {
  const { page, press, ends } = await open('yard')
  await page.focus('#search')
  expect(await press('Tab', 'Tab', 'Enter')).toMatchObject({ focus: 'log', tick: ends[0], beat: 'starts' })
})

test.for(['#log li span', '#log li time', '#hud li:visible span'])(
  'the arrow keys, Home and End work after a click on %s',
  async (selector) => {
    const { page, press, film } = await open('yard')
    await page.click(selector)
    expect((await press('End')).tick).toBe(film.at(-1).tick)
    expect((await press('ArrowLeft')).tick).toBe(film.at(-2).tick)
    expect((await press('Home')).tick).toBe(film[0].tick)
    expect((await press('ArrowRight')).tick).toBe(film[1].tick)
  },
)

test.for(['body', '#moment'])('Home picks the first picture from %s, and the filmstrip follows', async (selector) => {
  const { page, press, film } = await open('yard')
  const scrolled = () => page.$eval('#film', ({ scrollLeft }) => scrollLeft)
  expect(await scrolled()).toBeGreaterThan(0)
  await page.focus(selector)
  expect(await press('Home')).toMatchObject({ beat: 'boots', log: [], marks: [], picture: film[0].picture })
  expect(film[0].picture).toBeDefined()
  expect(await scrolled()).toBe(0)
  expect(await page.getAttribute('#film button', 'aria-current')).toBe('true')
})

test.for(['inVain', 'pass'])('a passed beat is shown as it was achieved (%s)', async (name) => {
  const { page, see, ends } = await open(name)
  await page.click('#beats button >> text=walks east')
  const before = await see()
  await page.click('#beats button >> text=opens the door')
  const after = await see()
  expect(before.hud).toMatch(/^Door: shut/)
  expect(after).toMatchObject({ tick: ends[2], hud: expect.stringMatching(/^Door: open/) })
  expect(after.picture).not.toBe(before.picture)
})

test("a beat's first log entry selects that beat, and is not shown at the end of the one before", async () => {
  const { page, see, press, ends } = await open('inVain')
  await page.click('#log li:has-text("sets out") time')
  expect(await see()).toMatchObject({ tick: ends[2], beat: 'walks back', log: ['sets out'] })
  expect(await press('[')).toMatchObject({ tick: ends[2], beat: 'opens the door', log: [] })
})

test("a failed beat's pictures are of its action, and no two in a row are alike", async () => {
  const { film, ends } = await open('inVain')
  const own = film.filter(({ tick }) => tick > ends[3])
  // The key is held for 2 s, and the body is looked at ten times a second.
  const afterAction = own.filter(({ tick }) => tick > ends[3] + 2.1 * 60)
  expect(own.length).toBeGreaterThan(8)
  expect(afterAction.map(({ tick }) => tick)).toEqual([ends[4]])
  expect(new Set(own.map(({ picture }) => picture)).size).toBe(own.length)
})

test.for([400, 900, 960, 1024, 1200, 1400])('at %i px, nothing covers a heading or leaves the page', async (width) => {
  const { page } = await open('yard', { width })
  const [heading, filters] = await Promise.all(['#log h2', '.filters'].map((one) => page.locator(one).boundingBox()))
  const isBeside = heading.x + heading.width <= filters.x + 0.5
  const isAbove = heading.y + heading.height <= filters.y + 0.5
  expect(isBeside || isAbove).toBe(true)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width)
})

test("under a fixed camera, the map's cone shows the body's heading", async () => {
  const { page, see } = await open('inVain')
  await page.click('#beats button >> text=walks east')
  expect((await see()).heading).toBe(0)
  await page.click('#beats button >> text=walks back')
  expect((await see()).heading).toBe(180)
})

test('the legend names every mark on the map', async () => {
  const { page } = await open('yard')
  const legend = await page.$$eval('.legend li', (items) => items.map((item) => [item.className, item.textContent]))
  const marks = await page.$$eval('#map svg [class]:not(.plan)', (all) => all.map((one) => one.getAttribute('class')))
  expect(new Set(legend.map(([mark]) => mark))).toEqual(new Set(marks))
  expect(legend.map(([, name]) => name)).toEqual(expect.arrayContaining(['player', 'still to come']))
})

test('a button copies the repeat command', async () => {
  const { page, repeat } = await open('yard')
  await page.click('#copy')
  await page.waitForSelector('#copy:text("Copied")')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(repeat)
})

test('a beat that proved nothing is marked, and so is the kind of the failure', async () => {
  const { page } = await open('yard')
  expect(await page.locator('#beats li:has(em) span').allTextContents()).toEqual(['starts unproved'])
  expect(await page.textContent('header p')).toContain('1 unproved')
  expect(await page.textContent('#failure h2 small')).toMatch(/^[a-z-]+ · at /)
})

test("the seconds after a pass's last beat are on the timeline, as no beat's", async () => {
  const { page, see, press, ends } = await open('pass')
  expect((await see()).tick).toBe(ends[3] + 120)
  expect(await page.textContent('output')).toContain('after the last beat')
  expect(await press('[', ']')).toMatchObject({ tick: ends[3], beat: 'walks back' })
})
