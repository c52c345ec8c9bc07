import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { Tape } from '../../../src/drivers/tape.ts'

function bootPage(html = '', definition = {}) {
  return boot({
    start: (container) => void (container.innerHTML = html),
    ready: () => true,
    touch: true,
    ...definition,
  })
}

function featuresOf({ window }) {
  const { navigator, screen, document } = window
  return {
    handlers: [window, document, document.documentElement].map((each) => 'ontouchstart' in each),
    points: navigator.maxTouchPoints,
    isMobile: [/Android.*Mobile/.test(navigator.userAgent), navigator.userAgentData?.mobile],
    isCoarse: window.matchMedia('(hover: none) and (pointer: coarse)').matches,
    display: window.getComputedStyle(document.querySelector('p')).display,
    size: [window.innerWidth, window.innerHeight],
    orientation: [window.orientation, screen.orientation.type],
  }
}

test('the page is a phone with `touch`, and the next page is a desktop again', async () => {
  const html = '<style>@media (any-pointer: coarse) { p { display: flex } }</style><p></p>'
  const phone = await bootPage(html)
  expect(featuresOf(phone.game)).toEqual({
    handlers: [true, true, true],
    points: 5,
    isMobile: [true, true],
    isCoarse: true,
    display: 'flex',
    size: [390, 844],
    orientation: [0, 'portrait-primary'],
  })
  await phone.game.close()
  const { game } = await bootPage(html, { touch: false })
  expect(featuresOf(game)).toEqual({
    handlers: [false, false, false],
    points: 0,
    isMobile: [false, undefined],
    isCoarse: false,
    display: 'block',
    size: [1280, 720],
    orientation: [undefined, 'landscape-primary'],
  })
  expect(() => game.touch.down(0, 1, 1)).toThrow('Set `touch: true`')
})

test('a phone on its side refuses pointer lock, and the game plays on', async () => {
  const { game, player } = await bootPage('<button>Go</button>', { viewport: { width: 800, height: 400 } })
  let errors = 0
  game.document.onpointerlockerror = () => errors++
  game.document.querySelector('button').onclick = ({ target }) => void target.requestPointerLock()
  await player.click('button')
  await game.tick(3)
  expect([game.document.pointerLockElement, errors, game.window.screen.orientation.angle]).toEqual([null, 1, 90])
})

test('`player.click` swipes to what is scrolled out of view, and taps nothing on the way', async () => {
  const { game, player } = await bootPage('<div style="height: 3000px"></div><button>Go</button>')
  const clicked = []
  game.window.onclick = ({ target }) => clicked.push(target.localName)
  await player.click('button')
  expect(clicked).toEqual(['button'])
})

test('a swipe takes its time and ends where it is told, and fingers that move together share an event', async () => {
  const { game } = await bootPage('<div style="position: fixed; inset: 0; touch-action: none"></div>')
  const heard = []
  for (const type of ['touchstart', 'touchmove', 'touchend']) {
    game.window.addEventListener(type, ({ changedTouches }) =>
      heard.push(
        [type, ...Array.from(changedTouches, ({ identifier, clientX }) => `${identifier}@${clientX}`)].join(' '),
      ),
    )
  }
  await game.touch.swipe([100, 50], [200, 50], { over: { ticks: 2 } })
  game.touch.down(4, 10, 10)
  game.touch.down(7, 90, 10)
  game.touch.move(4, 5, 10)
  game.touch.move(7, 95, 10)
  await game.tick()
  expect(heard).toEqual([
    'touchstart 0@100',
    'touchmove 0@150',
    'touchmove 0@200',
    'touchend 0@200',
    'touchstart 4@10',
    'touchstart 7@90',
    'touchmove 4@5 7@95',
  ])
})

test('a tap focuses a field and sets a slider, and a finger slides that', async () => {
  const { game, player } = await bootPage(
    '<input id="name"><input type="range" style="position: fixed; left: 0; top: 100px; width: 116px; margin: 0">',
  )
  const [field, slider] = game.document.querySelectorAll('input')
  await player.click('#name')
  await game.keyboard.type('Jo')
  await game.touch.tap(28, 108)
  expect([field.value, slider.value]).toEqual(['Jo', '20'])
  await game.touch.swipe([28, 108], [88, 108])
  expect(slider.value).toBe('80')
})

test('bad touches are refused by name', async () => {
  const { game } = await bootPage()
  const { touch } = game
  expect(() => touch.down(-1, 1, 1)).toThrow('A finger is a whole number')
  expect(() => touch.down(0, NaN, 1)).toThrow('x must be a finite number')
  expect(() => touch.down(0, 400, 1)).toThrow('(400, 1) is off the screen, which is 390 by 844')
  expect(() => touch.move(0, 1, 1)).toThrow('Finger 0 is not down')
  await expect(touch.swipe([1, 1], { x: 2, y: 2 })).rejects.toThrow('`to` is [x, y] in pixels')
  await expect(touch.swipe([1, 1], [2, 2], { over: 'long' })).rejects.toThrow('not a span')
  await expect(touch.swipe([1, 1], [2, 2], { during: '1s' })).rejects.toThrow('its options are { over }')
  for (const finger of [0, 1, 2, 3, 4]) touch.down(finger, 1, 1)
  expect(() => touch.down(0, 2, 2)).toThrow('Finger 0 is down already')
  expect(() => touch.down(5, 2, 2)).toThrow('5 fingers at once')
  expect(() => game.mouse.moveTo(1, 1)).toThrow('the page has no mouse')
  await expect(game.mouse.click()).rejects.toThrow('the page has no mouse')
})

test.for([
  [{ touch: 'yes' }, '`touch` must be true or false'],
  [{ controls: { look: 'pointer-lock' } }, 'A phone has no pointer lock'],
  [{ controls: { move: { stick: '' } } }, '`controls.move.stick` must be a CSS selector'],
  [{ controls: { move: { stick: '#a', forward: 'KeyW' } } }, '`controls.move` has no `forward`'],
  [{ controls: { verbs: { use: { tap: '#a', input: 'KeyE' } } } }, '`controls.verbs.use` has no `input`'],
])('a bad definition is refused: %j', ([definition, message]) =>
  expect(bootPage('', definition)).rejects.toThrow(message),
)

test('a tape keeps touches', () => {
  const entries = [
    { tick: 1, record: { type: 'touchDown', finger: 2, x: 1.5, y: 3 } },
    { tick: 2, record: { type: 'touchMove', finger: 2, x: 4, y: 5 } },
    { tick: 2, record: { type: 'touchUp', finger: 2 } },
  ]
  const tape = new Tape()
  for (const entry of entries) tape.add(entry)
  expect([...tape]).toEqual(entries)
})

test('a resize that turns the phone is announced', async () => {
  const { game } = await bootPage()
  const { window } = game
  const heard = []
  window.screen.orientation.onchange = ({ target }) => heard.push(target.type)
  window.onorientationchange = () => heard.push([window.orientation, window.screen.width, window.screen.height])
  await game.browser.resize(390, 700)
  await game.browser.resize(844, 390)
  expect(heard).toEqual(['landscape-primary', [90, 844, 390]])
})
