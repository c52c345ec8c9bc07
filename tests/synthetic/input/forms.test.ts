import { expect, test } from 'vitest'
import { open } from './page.ts'

test('characters that have no key are typed too, and Backspace takes a whole one', async () => {
  const { game, player, $ } = await open('<textarea></textarea>')
  await player.click('textarea')
  await game.keyboard.type('Zoë\n"東"😀')
  await game.keyboard.press('Backspace')
  expect($('textarea').value).toBe('Zoë\n"東"')
})

test("typing goes past the setter with which React spots a script's writes", async () => {
  const { game, player, $ } = await open('<input>')
  const input = $('input')
  const written: string[] = []
  Object.defineProperty(input, 'value', {
    get: () => Reflect.get(game.window.HTMLInputElement.prototype, 'value', input),
    set(value) {
      written.push(value)
    },
  })
  await player.click('input')
  await game.keyboard.type('ab')
  expect([$('input').value, written]).toEqual(['ab', []])
})

test('a field in a menu that is still fading in takes the focus', async () => {
  const { game, $ } = await open('<div style="opacity: 0"><input></div>')
  $('input').focus()
  await game.keyboard.type('a')
  expect($('input').value).toBe('a')
})

test('a select is chosen from by arrows and by letters', async () => {
  const { game, player, hear } = await open(
    '<select><option>Easy</option><option>Fair</option><option>Hard</option></select>',
  )
  const chosen = hear('change', ({ target }) => target.value)
  await player.click('select')
  for (const code of ['ArrowDown', 'KeyH', 'ArrowDown', 'Home']) await game.keyboard.press(code)
  expect(chosen).toEqual(['Fair', 'Hard', 'Easy'])
})

test('a script can focus and blur a select', async () => {
  const { document, $ } = await open('<select><option>Easy</option></select>')
  $('select').focus()
  expect(document.activeElement).toBe($('select'))
  $('select').blur()
  expect(document.activeElement).toBe(document.body)
})

test('a form with an invalid field is not submitted', async () => {
  const { game, player, hear } = await open(
    '<form onsubmit="return false"><input required><button><b>Go</b></button></form>',
  )
  const heard = hear('submit', ({ submitter }) => submitter.localName)
  await player.click('b')
  expect(heard).toEqual([])
  await player.click('input')
  await game.keyboard.type('a\n')
  expect(heard).toEqual(['button'])
})

test('a link to a fragment changes the hash, a javascript: link runs, and one to a new tab goes nowhere', async () => {
  const { game, player, window, hear } = await open(`
    <a id="hash" href="#level-2"><b>Next</b></a>
    <a id="code" href="javascript:window.ran = true">Run</a>
    <a id="away" href="/help.html" target="_blank">Help</a>`)
  const heard = hear('hashchange')
  for (const selector of ['#hash b', '#code', '#away']) await player.click(selector)
  await game.tick()
  expect([window.location.hash, heard, window.ran]).toEqual(['#level-2', ['hashchange'], true])
  expect(game.window).toBe(window)
})

test('a form that is not prevented loads its action, with its fields in the query', async () => {
  const { game, player } = await open('<form action="/tests/browser/input/keys.html"><input name="hero"></form>')
  await player.click('input')
  await game.keyboard.type('Ada')
  await game.keyboard.press('Enter')
  expect(game.window.location.pathname + game.window.location.search).toBe('/tests/browser/input/keys.html?hero=Ada')
})

test('a modal dialog takes the focus, and closes by its form or by Escape', async () => {
  const { game, $ } = await open('<dialog><form method="dialog"><button value="yes">Yes</button></form></dialog>')
  $('dialog').showModal()
  await game.keyboard.press('Enter')
  expect([$('dialog').open, $('dialog').returnValue]).toEqual([false, 'yes'])
  $('dialog').showModal()
  await game.keyboard.press('Escape')
  expect($('dialog').open).toBe(false)
})

test('a summary opens its details', async () => {
  const { player, $ } = await open('<details><summary><b>Options</b></summary>Volume</details>')
  await player.click('b')
  expect($('details').open).toBe(true)
})

test("the browser's own dialogs are dismissed, and a failure says so", async () => {
  const { game, window } = await open()
  expect([window.alert('Hello'), window.confirm('Again?'), window.prompt('Name?')]).toEqual([undefined, false, null])
  await expect(game.tickUntil(() => false, { cap: '0.1s' })).rejects.toThrow('confirm("Again?") was dismissed')
})

test('a game that asks until it is answered fails by name', async () => {
  const { game, window } = await open()
  expect(() => window.eval('while (!prompt("Name?"));')).toThrow('calls prompt("Name?") over and over')
  await game.close()
})
