import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { failureOf } from '../beats/play.ts'
import { park } from './play.ts'

function hear({ window }, types) {
  const heard = []
  for (const type of types.split(' ')) window.addEventListener(type, () => heard.push(type), true)
  return heard
}

function frameTimes({ window }) {
  const times = []
  const note = (time) => window.requestAnimationFrame(note) && times.push(time)
  window.requestAnimationFrame(note)
  return () => times.slice(1).map((time, index) => Math.round(time - times[index]))
}

test('under a blur a held key comes up unseen and does not repeat, and frames go on', async () => {
  const { game } = await boot(park('fault=stuck'))
  const heard = hear(game, 'keydown keyup blur focus')
  game.keyboard.down('KeyW')
  await game.browser.blur('2s')
  expect(heard).toEqual(['keydown', 'blur', 'focus'])
  expect(game.velocityOf().length()).toBeCloseTo(4)
  await game.keyboard.press('KeyW')
  expect(heard.slice(3)).toEqual(['keydown', 'keyup'])
})

test('a hidden tab has no frames, and its timers wake once a second, and after a minute once a minute', async () => {
  const { game } = await boot(park('', { fps: 20 }))
  const gaps = frameTimes(game)
  const [fired, cleared] = [[], []]
  game.window.setInterval(() => fired.push(game.document.hidden && game.window.performance.now()), 100)
  const doomed = game.window.setTimeout(() => cleared.push('ran'), 300)
  game.window.setTimeout(() => game.window.clearTimeout(doomed), 200)
  await game.tick()
  await game.browser.hide('125s')
  const seconds = Array.from({ length: 60 }, (_, index) => 1000 * (index + 1))
  expect(fired.filter(Boolean)).toEqual([...seconds, 120_000])
  expect([gaps(), cleared, fired.at(-1)]).toEqual([[125_050], [], false])
})

test('a stall is one long frame, in which an interval fires once', async () => {
  const { game } = await boot(park('', { fps: 50 }))
  const gaps = frameTimes(game)
  await game.tick(2)
  let fired = 0
  game.window.setInterval(() => fired++, 50)
  await game.browser.stall()
  expect([gaps(), fired]).toEqual([[20, 500], 1])
})

test('a resize lasts through a reload, and leaves the definition as it was', async () => {
  const viewport = { width: 800, height: 600 }
  const { game } = await boot(park('', { viewport }))
  await game.browser.resize(500, 900)
  await game.reload()
  expect([game.window.innerWidth, game.document.querySelector('canvas').height, viewport.width]).toEqual([
    500, 900, 800,
  ])
  await expect(game.browser.resize(0, 1.5)).rejects.toThrow('in whole pixels, from 1 to 16384, not 0 and 1.5')
  await expect(game.browser.hide(30)).rejects.toThrow('30 is not a span')
})

test('nothing is rendered while the context is lost, and one whose page does not allow it stays lost', async () => {
  const { game } = await boot(park('move=run'))
  const bare = game.document.createElement('canvas').getContext('webgl')
  const drawnAt = []
  game.scene.onAfterRender = () => drawnAt.push(game.frame)
  const began = game.frame
  await game.browser.loseContext({ ticks: 5 })
  expect([drawnAt, bare.isContextLost()]).toEqual([[began + 6], true])
})

test("the time counts against no beat's cap", async () => {
  const away = async ({ game }) => {
    await game.browser.hide('5s')
    await game.tick('0.5s')
  }
  expect(await failureOf(park(), away, { cap: '1s' })).toBeUndefined()
  expect(await failureOf(park(), away, { cap: '0.4s' })).toMatchObject({ kind: 'cap' })
})

test('a definition can ask for a dense screen and a French keyboard', async () => {
  const { game } = await boot(park('', { pixelRatio: 2, keyboardLayout: 'azerty' }))
  expect(game.document.querySelector('canvas').width).toBe(2560)
  const field = game.document.body.appendChild(game.document.createElement('input'))
  const keys = []
  field.addEventListener('keydown', ({ code, key, keyCode }) => keys.push(`${code} ${key} ${keyCode}`))
  field.focus()
  await game.keyboard.type('zé1^')
  expect(keys).toEqual(['KeyW z 90', 'Digit2 é 50', 'ShiftLeft Shift 16', 'Digit1 1 49'])
  expect(field.value).toBe('zé1^')
})

test('metrics count what has not been disposed of, removed or cleared', async () => {
  const { game } = await boot(park())
  const { window, document, scene } = game
  const { Mesh, BoxGeometry, MeshBasicMaterial, Texture } = await import('three')
  const level = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ alphaMap: new Texture() }))
  const listener = () => {}
  scene.add(level)
  window.addEventListener('keydown', listener)
  const button = document.body.appendChild(document.createElement('button'))
  button.addEventListener('click', listener)
  const interval = window.setInterval(listener, 100)
  window.setTimeout(listener, 10)
  await game.tick()
  scene.remove(level)
  // The park has four boxes and nine listeners, and three has three more on the canvas.
  const own = { geometries: 4, textures: 0, listeners: 12, timers: 0 }
  expect(game.metrics()).toMatchObject({ geometries: 5, textures: 1, listeners: own.listeners + 2, timers: 1 })

  level.geometry.dispose()
  level.material.alphaMap.dispose()
  window.removeEventListener('keydown', listener)
  button.remove()
  window.clearInterval(interval)
  expect(game.metrics()).toMatchObject(own)
})
