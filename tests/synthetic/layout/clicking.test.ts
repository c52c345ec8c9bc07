import { expect, test } from 'vitest'
import { open } from './page.ts'

const GO = '<button id="go">Go</button>'
const FULL = 'position: fixed; inset: 0'

test.for([
  [`<div class="closed" style="display: none">${GO}</div>`, 'hidden by div.closed (display: none)'],
  [`<div id="menu" style="visibility: hidden"><p>${GO}</p></div>`, 'hidden by div#menu (visibility: hidden)'],
  [`<div id="menu" style="opacity: 0">${GO}</div>`, 'hidden by div#menu (opacity: 0)'],
  [`<details><summary>More</summary>${GO}</details>`, 'hidden by details, which does not show it'],
  [`<dialog>${GO}</dialog>`, 'hidden by dialog (display: none)'],
  [`${GO}<div id="veil" style="${FULL}; opacity: 0"></div>`, 'covered by div#veil'],
  [`<div id="hud" style="pointer-events: none">${GO}</div>`, 'ignore the pointer by div#hud'],
  [`<main inert>${GO}</main>`, 'made inert by main'],
  [`<nav style="${FULL}; transform: translateX(-100%)">${GO}</nav>`, 'outside the viewport'],
  [`<nav style="height: 0; overflow: hidden">${GO}</nav>`, 'outside nav'],
  ['<div id="go"></div>', 'of no size (if a browser puts it elsewhere, give its box in the definition’s `layout`)'],
  ['<svg><circle id="go" r="9" /></svg>', 'whose shapes are not laid out'],
])('%s is not clicked, because it is %s', async ([body, reason]) => {
  const { player, clicked } = await open(body)

  await expect(player.click('#go', { cap: '100ms' })).rejects.toThrow(reason)
  expect(clicked).toEqual([])
})

test.for([
  ['under a HUD that ignores the pointer', `${GO}<div style="${FULL}; pointer-events: none">Score</div>`],
  ['of which only a strip shows', `${GO}<div style="${FULL}; left: 5px"></div>`],
  ['far down a list', `<div style="height: 200px; overflow: auto"><div style="height: 900px"></div>${GO}</div>`],
  ['below the fold', `<canvas height="720" style="display: block"></canvas>${GO}`],
  ['that shows under the cursor', `<style>#go { opacity: 0 } p:hover #go { opacity: 1 }</style><p>${GO}</p>`],
  ['that slides in', `<style>@keyframes in { from { translate: 0 -90px } } p { animation: in 1s }</style><p>${GO}</p>`],
  [
    'under a screen that fades',
    `<style>@keyframes out { to { visibility: hidden } }</style>${GO}<div style="${FULL}; animation: out 1s forwards"></div>`,
  ],
  [
    'in a popover',
    `<div popover>${GO}</div><div style="${FULL}; z-index: 9"></div>`,
    ($) => $('[popover]').showPopover(),
  ],
  ['in a form', `<form>${GO.replace('>', ' type="button">')}</form>`],
  ['once `hidden` is taken off', `<div hidden>${GO}</div>`, ($) => ($('div').hidden = false)],
  [
    'once a checkbox shows it',
    `<style>:not(:checked) + #go { display: none }</style><input type="checkbox">${GO}`,
    ($) => ($('input').checked = true),
  ],
])('a button %s is clicked', async ([, body, prepare]) => {
  const { player, clicked, $ } = await open(body)
  prepare?.($)
  await player.click('#go')

  expect(clicked).toEqual(['go'])
})

test('a modal dialog covers the page until it closes', async () => {
  const { player, clicked, $ } = await open(`${GO}<dialog id="pause">Paused</dialog>`)
  $('dialog').showModal()
  expect($('#go').ownerDocument.elementFromPoint(10, 10).id).toBe('pause')
  $('dialog').close()
  await player.click('#go')

  expect(clicked).toEqual(['go'])
})

test('an element in fullscreen fills the viewport and covers the HUD', async () => {
  const { game, player, $ } = await open(`<canvas></canvas><div style="position: fixed; top: 0">${GO}</div>`)
  $('#go').onclick = () => $('canvas').requestFullscreen()
  await player.click('#go')
  await game.tickUntil(() => game.document.fullscreenElement)

  expect([$('canvas').clientWidth, $('canvas').clientHeight]).toEqual([1280, 720])
  await expect(player.click('#go', { cap: '100ms' })).rejects.toThrow('covered by canvas')
})

test('a shadow tree is laid out by its own styles', async () => {
  const { $ } = await open('<style>canvas { width: 1px }</style><my-view></my-view>')
  const root = $('my-view').attachShadow({ mode: 'open' })
  root.innerHTML =
    '<style>:host { display: block; height: 50vh } canvas { width: 100%; height: 100% }</style><canvas></canvas>'
  const { clientWidth, clientHeight } = root.querySelector('canvas')

  expect([clientWidth, clientHeight]).toEqual([1280, 360])
})

test('`layout` gives an element its box, and its children follow', async () => {
  const box = { x: 100, y: 50, width: 400, height: 300 }
  const layout = { '.view': box, circle: { x: 10, y: 10, width: 20, height: 20 } }
  const body =
    '<div style="width: 9px !important; scale: 2"><canvas style="width: 50%"></canvas></div><svg><g><circle id="go" /></g></svg>'
  const { player, clicked, $ } = await open(body, { layout })
  $('div').className = 'view'
  await player.click('#go')

  expect($('div').getBoundingClientRect().toJSON()).toMatchObject(box)
  expect($('canvas').getBoundingClientRect().toJSON()).toMatchObject({ x: 100, y: 50, width: 200 })
  expect(clicked).toEqual(['go'])
})

test('a key of `layout` that is no selector is refused', async () => {
  await expect(open('', { layout: { 'a[': { x: 0, y: 0, width: 1, height: 1 } } })).rejects.toThrow(
    'is not a CSS selector',
  )
})

test('a failure names an element whose layout is not modelled', async () => {
  const { game } = await open('<div id="scroll" style="writing-mode: vertical-rl"></div>')

  await expect(game.tickUntil(() => false, { cap: '50ms' })).rejects.toThrow(
    'div#scroll has `writing-mode`, which is not laid out',
  )
})
