import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { BY_DEFAULT, PLAY, yardProject } from '../synthetic/trace/yard.ts'
import { launchChromium } from './chromium.ts'

const MARKUP = `</title></script></svg>'><img id=broke src=x onerror=broken=1><!--`

const SCRIPT = `
const MARKUP = ${JSON.stringify(MARKUP)}
const events = (game, emit) => {
  game.window.addEventListener('keydown', ({ code }) => code === 'KeyB' && emit({ type: 'ring', text: MARKUP, data: MARKUP }))
}
playthrough('yard ' + MARKUP, { ...yard, events }, ({ beat }) => {
  beat('starts', ({ player }) => player.click('#play'))
  beat('walks ' + MARKUP, ({ player }) => player.walkTo('lantern'))
  beat('rings', async ({ game }) => {
    game.document.querySelector('#play').textContent = MARKUP
    await game.keyboard.press('KeyB', { hold: '1s' })
  })
  beat('enters the pen', async ({ game, player }) => {
    for (const wall of game.findAll('pen')) wall.name = '<b id=broke>pen</b>'
    await game.tick('1s')
    await player.walkTo('statue')
  })
  beat('rests', wait(1))
})`

async function openTrace() {
  const project = yardProject(SCRIPT)
  const { tests } = await project.vitest(PLAY, BY_DEFAULT)
  const failed = tests.find(({ status }) => status === 'failed')
  expect(failed.title).toBe('enters the pen')
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const trouble = []
  page.on('pageerror', (error) => trouble.push(error.message))
  page.on('request', (request) => request.isNavigationRequest() || trouble.push(request.url()))
  await page.goto(pathToFileURL(join(project.root, failed.meta.trace.page)).href)
  return { page, trouble, ends: tests.flatMap(({ meta }) => (meta.beat ? Math.round(meta.beat.to * 60) : [])) }
}

/** What a reader sees. It runs in the page. */
function shown() {
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((one) => !one.closest('[hidden]'))
  const texts = (selector) => visible(selector).map((one) => one.textContent.trim())
  const view = visible('#view img')[0]
  return {
    tick: document.querySelector('#moment').valueAsNumber,
    beat: texts('#beats [aria-current=true] span')[0],
    picture: view?.src,
    hud: texts('#hud li span').join(),
    log: texts('#log li span'),
    walked: visible('svg .walked')[0].getTotalLength(),
    marks: visible('svg .route, svg .target, svg .blocker').map((one) => one.getAttribute('class')),
    blocker: texts('svg .blocker text')[0],
    focus: document.activeElement.closest('[id]')?.id,
  }
}

test('a trace shows the failure, is read by keyboard or mouse, and keeps markup as text', async () => {
  const { page, trouble, ends } = await openTrace()
  const see = () => page.evaluate(shown)
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
    return see()
  }

  const atFailure = await see()
  expect(atFailure).toMatchObject({ tick: ends[4], beat: 'enters the pen', blocker: '"<b id=broke>pen</b>"' })
  expect(atFailure.marks).toEqual(expect.arrayContaining(['target', 'blocker']))
  expect(atFailure.hud).toBe(`${MARKUP} WASD walks, B rings the bell. Rings: 1`)
  expect(atFailure.log).toContain(`${MARKUP} ring ${JSON.stringify(MARKUP)}`)
  expect(await page.title()).toBe(`✗ yard ${MARKUP}`)
  expect(await page.locator('#failure > pre').textContent()).toContain('"<b id=broke>pen</b>" is in the way')
  expect(await page.locator('#beats li').last().textContent()).toBe('↓rests')
  const film = await page.$$eval('#film button', (buttons) =>
    buttons.map((button) => ({ tick: Number(button.dataset.tick), width: button.querySelector('img').naturalWidth })),
  )
  expect(film.every(({ width }) => width >= 480)).toBe(true)
  expect(film.filter(({ tick }) => tick >= ends[4] - 60).length).toBeGreaterThan(5)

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
  expect(await press('Home')).toMatchObject({ tick: 0, beat: 'boots', log: [], marks: [] })
  expect(await press('End')).toEqual(atFailure)

  // Tab visits each control once, however many beats and pictures there are.
  expect((await press('Tab')).focus).toBe('failure')
  expect(await press('Tab', 'ArrowLeft')).toMatchObject({ focus: 'moment', tick: ends[4] - 1 })
  expect(await press('Tab', 'ArrowUp', 'ArrowUp')).toMatchObject({ focus: 'beats', tick: ends[2] })
  expect(await press('Tab', 'ArrowRight')).toMatchObject({ focus: 'film', beat: 'rings' })
  expect(await press('Tab', 'Tab', 'Space')).toMatchObject({ focus: 'later', log: atFailure.log })
  expect((await press('Tab', ...'statue'.split(''))).log).toEqual(
    atFailure.log.filter((line) => line.includes('statue')),
  )

  await page.click('#beats button >> text=starts')
  expect(await see()).toMatchObject({ tick: ends[1], beat: 'starts' })
  await page.click('#film button:last-child')
  expect((await see()).picture).toBe(atFailure.picture)

  expect(await page.evaluate(() => [window.broken, document.querySelector('#broke')])).toEqual([undefined, null])
  expect(trouble).toEqual([])
})
