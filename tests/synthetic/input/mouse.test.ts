import { expect, test } from 'vitest'
import { open } from './page.ts'

test('fractions of a pixel add up to whole moves', async () => {
  const { game, hear } = await open()
  const moves = hear('mousemove', ({ movementX, movementY }) => [movementX, movementY])
  for (let step = 0; step < 8; step++) game.mouse.moveBy(0.4, -0.4)
  await game.tick()
  expect(moves).toEqual([
    [1, -1],
    [1, -1],
    [1, -1],
  ])
})

test('the cursor stops at the edge, unless it drags', async () => {
  const { game, hear } = await open(undefined, { viewport: { width: 400, height: 300 } })
  const places = hear('mousemove', ({ clientX, clientY }) => [clientX, clientY])
  game.mouse.moveBy(1000, -1000)
  game.mouse.down()
  game.mouse.moveBy(100, 0)
  await game.tick()
  expect(places).toEqual([
    [399, 0],
    [499, 0],
  ])
})

test('clicks count up to three while they are quick and in one place', async () => {
  const { game, hear } = await open()
  const heard = hear('click dblclick', ({ type, detail }) => (type === 'click' ? detail : type))
  for (let click = 0; click < 4; click++) await game.mouse.click()
  await game.tick('0.5s')
  await game.mouse.click()
  game.mouse.moveBy(3, 0)
  await game.mouse.click()
  expect(heard).toEqual([1, 2, 'dblclick', 3, 1, 1, 1])
})

test('what appears under a still cursor is entered: on the next tick for a listener, and soon for a handler', async () => {
  const box = 'position: fixed; inset: 0; display: none'
  const { game, hear, $ } = await open(
    `<p id="a" style="${box}" onmouseenter="this.title = 'entered'"></p><p id="b" style="${box}"></p>`,
  )
  await game.mouse.click()
  await game.tick(2)
  $('#a').style.display = 'block'
  await game.tick('0.12s')
  expect($('#a').title).toBe('entered')
  const heard = hear('mouseover mousemove', ({ type, target }) => `${type} ${target.id}`)
  $('#b').style.display = 'block'
  await game.tick()
  expect(heard).toEqual(['mouseover b'])
})

test('a button that is put in a new place while it is pressed gets no click', async () => {
  const { game, player, hear, $ } = await open('<div><button>Buy</button></div>')
  const heard = hear('mouseup click')
  $('button').onmousedown = () => $('div').append($('button'))
  await player.click('button')
  await game.tick()
  expect(heard).toEqual(['mouseup'])
})

test('for…in finds the fields of an event, as React Three Fiber needs', async () => {
  const { game, hear, $ } = await open()
  const copies = hear('pointerdown', (event) => {
    const copy = {}
    for (const name in event) copy[name] = event[name]
    return copy
  })
  game.mouse.moveTo(30, 40)
  await game.mouse.click()
  expect(copies).toMatchObject([{ type: 'pointerdown', offsetX: 30, pageY: 40, pointerId: 1 }])
  expect(copies[0].target).toBe($('canvas'))
})

test('a wheel scrolls a list, unless the game prevents it', async () => {
  const { game, $ } = await open(
    '<div id="list" style="height: 200px; overflow: auto"><div style="height: 900px"></div></div>',
  )
  game.mouse.moveTo(50, 50)
  game.mouse.wheel(120)
  await game.tick()
  $('#list').addEventListener('wheel', (event) => event.preventDefault())
  game.mouse.wheel(120)
  await game.tick()
  expect($('#list').scrollTop).toBe(120)
})

test('outside a shadow tree, the host is the target', async () => {
  const { game, hear, $ } = await open('<div id="hud"></div>')
  const root = $('#hud').attachShadow({ mode: 'open' })
  root.innerHTML = '<button id="inner">Go</button>'
  const [outside, inside] = [game.window, root].map((target) => hear('click', (event) => event.target.id, target))
  root.firstChild.focus()
  await game.keyboard.press('Enter')
  expect([outside, inside]).toEqual([['hud'], ['inner']])
})

test('a number that is not finite is refused by name', async () => {
  const { game } = await open()
  expect(() => game.mouse.moveBy(NaN, 0)).toThrow('dx must be a finite number, not NaN')
  expect(() => game.mouse.moveTo(0, undefined as never)).toThrow('y must be a finite number, not undefined')
  expect(() => game.mouse.wheel(Infinity)).toThrow('deltaY must be a finite number')
})
