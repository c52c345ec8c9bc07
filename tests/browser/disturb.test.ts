import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest'
import { boot } from 'vitest-playthrough'
import { launchChromium, serve } from './chromium.ts'
import { openDesktop } from './disturb/desktop.ts'

const TAKE = 'JSON.stringify(heard.splice(0))'
let server

beforeAll(async () => {
  server = await serve(fileURLToPath(new URL('disturb', import.meta.url)))
})
afterAll(() => server?.close())

/** Gives what `play` returns, or else what the page has heard since it loaded. */
async function inOurs(play, more = {}) {
  await using ours = await boot({ page: 'tests/browser/disturb/page.html', ready: () => true, ...more })
  const { game } = ours
  const evaluate = (code) => game.window.eval(code)
  await game.tick(3)
  evaluate(TAKE)
  return JSON.parse((await play(game, evaluate)) ?? evaluate(TAKE))
}

/**
 * News of the focus, of the pointer lock and of the tab's visibility reaches a page by three ways, which overtake each
 * other from one run to the next. The order within each is fixed.
 */
function byWay(heard: string[]) {
  const wayOf = (line) =>
    /"type":"(?:webkit)?(pointerlock|visibility)|^WrongDocumentError/.exec(line)?.[0].replace('webkit', '') ?? ''
  return heard.toSorted((a, b) => wayOf(a).localeCompare(wayOf(b)))
}

test("a dense screen has Chromium's figures", async () => {
  const queries = [
    '(resolution: 2dppx)',
    '(min-resolution: 192dpi)',
    '(-webkit-min-device-pixel-ratio: 1.5)',
    '(max-resolution: 1x)',
  ]
  const read = `JSON.stringify([devicePixelRatio, innerWidth, screen.width, game.clientWidth, ${JSON.stringify(queries)}.map((query) => matchMedia(query).matches)])`
  await using browser = await launchChromium()
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 2 })
  await page.goto(`${server.url}page.html`)
  const theirs = JSON.parse(await page.evaluate(read))
  expect(await inOurs((_, evaluate) => evaluate(read), { pixelRatio: 2 })).toEqual(theirs)
})

// Only X11 lets a test move the focus between real windows.
describe.runIf(process.platform === 'linux')('in a real window', () => {
  let desktop, own, other
  const xdotool = (...args) => desktop.run('xdotool', ...args)
  const hears = (text) => desktop.holds(`heard.some((line) => line.includes(${JSON.stringify(text)}))`)

  /** What the page has heard, once no more is coming. */
  async function take() {
    await sleep(500)
    return JSON.parse(await desktop.evaluate(TAKE))
  }

  /** Waits until a window is active, and is not the one given. */
  function activeWindow(not?: string) {
    const read = () => {
      const id = xdotool('getactivewindow')
      expect(id).not.toBe(not)
      return id
    }
    return vi.waitFor(read, { timeout: 60_000 })
  }

  async function captureAndHoldW() {
    xdotool('mousemove', 400, 400, 'click', 1)
    await hears('pointerlockchange')
    xdotool('keydown', 'w')
    await hears('keydown')
  }

  async function doTheSame(game) {
    await game.mouse.click()
    game.keyboard.down('KeyW')
    await game.tick()
  }

  beforeAll(async () => {
    desktop = await openDesktop()
    own = await activeWindow()
    await desktop.send('Target.createTarget', {
      url: 'about:blank',
      newWindow: true,
      left: 1050,
      top: 0,
      width: 300,
      height: 300,
    })
    other = await activeWindow(own)
  })
  afterAll(() => desktop?.close())

  beforeEach(async () => {
    await desktop.toTab('Page.navigate', { url: `${server.url}page.html?${Math.random()}` })
    xdotool('windowactivate', '--sync', own)
    await desktop.toTab('Page.bringToFront')
    await desktop.holds('frames > 10 && document.hasFocus()')
    await take()
  })

  test('another window takes the focus', async () => {
    await captureAndHoldW()
    xdotool('windowactivate', '--sync', other)
    await desktop.holds('!document.hasFocus() && !document.pointerLockElement')
    await sleep(300)
    await desktop.evaluate('lock()')
    await hears('pointerlockerror')
    xdotool('keyup', 'w', 'windowactivate', '--sync', own)
    await desktop.holds('document.hasFocus()')
    xdotool('click', 1)
    await desktop.holds('document.pointerLockElement !== null')
    const theirs = await take()
    expect(theirs.join()).not.toContain('keyup')

    const ours = await inOurs(async (game, evaluate) => {
      await doTheSame(game)
      evaluate('setTimeout(lock, 100)')
      await game.browser.blur('200ms')
      await game.mouse.click()
    })
    expect(byWay(ours)).toEqual(byWay(theirs))
  })

  test('another tab comes to the front', async () => {
    await captureAndHoldW()
    await desktop.send('Target.createTarget', { url: 'about:blank' })
    await desktop.holds('away.gaps.length >= 4')
    xdotool('keyup', 'w')
    await desktop.toTab('Page.bringToFront')
    await desktop.holds('document.hasFocus()')
    const read = 'JSON.stringify([heard, { ...away, gaps: away.gaps.slice(1, 4) }])'
    await sleep(500)
    const theirs = JSON.parse(await desktop.evaluate(read))

    const ours = await inOurs(async (game, evaluate) => {
      await doTheSame(game)
      await game.browser.hide('6s')
      return evaluate(read)
    })
    expect([byWay(ours[0]), ours[1]]).toEqual([byWay(theirs[0]), theirs[1]])
  })

  test('the window is resized', async () => {
    const read =
      'JSON.stringify([heard, visualViewport.width, document.documentElement.clientHeight, Object.values(panel.getBoundingClientRect().toJSON()).map(Math.round)])'
    const size = () => desktop.evaluate('({ width: innerWidth, height: innerHeight })')
    const viewport = await size()
    xdotool('windowsize', '--sync', own, 700, 600)
    await hears('observed')
    await sleep(500)
    const [theirs, { width, height }] = [JSON.parse(await desktop.evaluate(read)), await size()]
    xdotool('windowsize', '--sync', own, 1000, 700)

    const resize = (game, evaluate) => game.browser.resize(width, height).then(() => evaluate(read))
    expect(await inOurs(resize, { viewport })).toEqual(theirs)
  })

  test('one task takes half a second', async () => {
    const watch = `window.calls = []; setInterval(() => calls.push(performance.now()), 50)`
    // How many calls came together at the end of the long wait.
    const read = `JSON.stringify(calls.filter((time) => time >= over && time < calls.find((one) => one >= over) + 1).length)`
    await desktop.evaluate(`${watch}; for (window.over = performance.now() + 500; performance.now() < over; );`)
    await desktop.holds('calls.length > 3')
    const theirs = JSON.parse(await desktop.evaluate(read))
    const ours = await inOurs(async (game, evaluate) => {
      evaluate(`${watch}; window.over = performance.now() + 480`)
      await game.browser.stall()
      await game.tick('200ms')
      return evaluate(read)
    })
    expect([ours, theirs]).toEqual([1, 1])
  })

  test('the keyboard is French', async () => {
    const rows = {
      10: 'Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal',
      24: 'KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight',
      38: 'KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote Backquote',
      51: 'Backslash KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash',
      94: 'IntlBackslash',
    }
    // X11 numbers the keys along each row.
    const keys = Object.entries(rows).flatMap(([first, row]) =>
      row.split(' ').map((code, at) => [code, Number(first) + at]),
    )
    const numbers = keys.map(([, number]) => number)
    const readMap = 'navigator.keyboard.getLayoutMap().then((map) => JSON.stringify([...map].sort()))'
    desktop.run('setxkbmap', 'fr')
    // Chromium learns of the layout from the next key.
    await vi.waitFor(
      async () => {
        xdotool('key', 25)
        expect((await take()).join()).toContain('"key":"z"')
      },
      { timeout: 20_000 },
    )
    for (const shift of ['keydown', 'keyup']) {
      for (const number of numbers) xdotool('key', number)
      xdotool(shift, 50)
    }
    await desktop.holds('heard.filter((line) => line.includes("ShiftLeft")).length === 2')
    const theirs = [await take(), JSON.parse(await desktop.evaluate(readMap))]
    desktop.run('setxkbmap', 'us')

    const type = async (game, evaluate) => {
      for (const [code] of keys) await game.keyboard.press(code)
      game.keyboard.down('ShiftLeft')
      for (const [code] of keys) await game.keyboard.press(code)
      game.keyboard.up('ShiftLeft')
      await game.tick()
      return `[${evaluate(TAKE)}, ${await evaluate(readMap)}]`
    }
    const [heard, map] = await inOurs(type, { keyboardLayout: 'azerty' })
    // Linux's input method keeps a dead key's release to itself.
    expect([heard.filter((line) => !/keyup.*Dead/.test(line)), map]).toEqual(theirs)
  })

  const TWO_CONTEXTS = 'window.contexts = [contextOf("allows", true), contextOf("refuses", false)]; 0'

  test('the game loses its own contexts, and asks for them back', async () => {
    const lose = `${TWO_CONTEXTS}; window.own = contexts.map((gl) => gl.getExtension("WEBGL_lose_context")); own.forEach((one) => one.loseContext())`
    const restore = 'own.forEach((one) => one.restoreContext())'
    await desktop.evaluate(lose)
    await hears('refuses')
    await desktop.evaluate(restore)
    await hears('restored')
    const theirs = await take()
    const ours = await inOurs(async (game, evaluate) => {
      for (const code of [lose, restore]) await game.tick(2).then(() => evaluate(code))
      await game.tick(2)
    })
    expect(ours).toEqual(theirs)
  })

  test("the GPU's process crashes", async () => {
    await desktop.evaluate(TWO_CONTEXTS)
    await desktop.send('Browser.crashGpuProcess')
    await hears('restored')
    const theirs = await take()
    const ours = await inOurs((game, evaluate) =>
      game.tick(evaluate(TWO_CONTEXTS)).then(() => game.browser.loseContext()),
    )
    // Which context hears first is up to the GPU.
    expect(ours.sort()).toEqual(theirs.sort())
  })
})
