import { expect, test } from 'vitest'
import { $, bootPage } from './page.ts'

const COVER = '<div id="cover" style="position: fixed; inset: 0"></div>'

const OBSTACLES: [name: string, html: string, reason: string, clear: () => unknown][] = [
  [
    'is there',
    '<p id="menu"></p>',
    'nothing on the page matches "#go"',
    () => ($('#menu').innerHTML = '<button id="go">Go</button>'),
  ],
  [
    'is shown',
    '<p id="menu" hidden><button id="go">Go</button></p>',
    'hidden by p#menu',
    () => ($('#menu').hidden = false),
  ],
  ['is enabled', '<button id="go" disabled>Go</button>', 'it is disabled', () => ($('#go').disabled = false)],
  [
    'is enabled for ARIA',
    '<p id="go" aria-disabled="true">Go</p>',
    'it is disabled',
    () => $('#go').removeAttribute('aria-disabled'),
  ],
  ['is not covered', `<button id="go">Go</button>${COVER}`, 'covered by div#cover', () => $('#cover').remove()],
]

test.for(OBSTACLES)('waits until the element %s, and says so at the cap', async ([, html, reason, clear]) => {
  const { game, player } = await bootPage(html)
  await expect(player.click('#go', { cap: '1s' })).rejects.toThrow(reason)
  setTimeout(clear, 500)
  await player.click('#go')
  expect(game.handle).toEqual(['go'])
})

test('picks by text: the whole of it before a part, or a pattern', async () => {
  const { game, player } = await bootPage('<button>Play again</button><button> Play </button><button>Level 12</button>')
  for (const text of ['Play', 'again', /\d+/g]) await player.click('button', { text })
  expect(game.handle).toEqual([' Play ', 'Play again', 'Level 12'])
  await expect(player.click('button', { text: 'Quit', cap: '1s' })).rejects.toThrow(
    /no match has the text "Quit".*"Level 12"/,
  )
})

test('takes the one match that can be clicked, and lists several', async () => {
  const { game, player } = await bootPage('<button hidden>A</button><button>B</button><a>C</a><a>D</a>')
  await player.click('button')
  await expect(player.click('a')).rejects.toThrow('"a" is 2 elements: a "C", a "D"')
  expect(game.handle).toEqual(['B'])
})

test('follows a button that moves away when the cursor arrives', async () => {
  const { game, player } = await bootPage('<button id="go">Go</button>')
  $('#go').addEventListener('mouseenter', () => ($('#go').style.marginLeft = '200px'))
  await player.click('#go')
  expect(game.handle).toEqual(['go'])
})

test('scrolls a list to the element', async () => {
  const rows = Array.from({ length: 40 }, (_, i) => `<p id="row${i}">Row</p>`).join('')
  const { game, player } = await bootPage(`<div style="height: 100px; overflow: auto">${rows}</div>`)
  await player.click('#row35')
  expect(game.handle).toEqual(['row35'])
})

test('frees a captured mouse with Escape, but not to click the canvas', async () => {
  const { game, player } = await bootPage('<button id="go">Go</button>')
  $('#view').addEventListener('click', () => void $('#view').requestPointerLock())
  await player.click('#view')
  await player.click('#view')
  expect(game.document.pointerLockElement).toBe($('#view'))
  await player.click('#go')
  expect(game.handle).toEqual(['view', 'view', 'go'])
  expect(game.log.toText()).toContain('press Escape')
})

test('refuses a bad selector or option at once', async () => {
  const { game, player } = await bootPage('')
  const { frame } = game
  await expect(player.click('[[')).rejects.toThrow('"[[" is not a valid CSS selector')
  await expect(player.click('a', { txet: 'Go' } as never)).rejects.toThrow('no option "txet". Did you mean "text"?')
  expect(game.frame).toBe(frame)
})

test('gets back into the game if what it waits for is not behind Escape', async () => {
  const { game, player } = await bootPage('<button id="again" hidden>Again</button>')
  $('#view').onclick = () => $('#view').requestPointerLock()
  await player.click('#view')
  let wasCaptured
  setTimeout(() => {
    wasCaptured = document.pointerLockElement !== null
    $('#again').hidden = false
    document.exitPointerLock()
  }, 20_000)
  await player.click('#again')
  expect(game.log.toText().match(/press Escape/g)).toHaveLength(1)
  expect(wasCaptured).toBe(true)
  expect(game.handle.at(-1)).toBe('again')
})
