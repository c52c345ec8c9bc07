import { expect, test } from 'vitest'
import { createRandomPages } from '../../browser/layout/random.ts'
import { open } from './page.ts'

const SHEET = `<style>
  .a { --gap: 9px; font-size: 24px } .a > div { margin-left: var(--gap, 1px) } .a + div { padding-top: 1em }
  .b::before { content: 'New'; display: block } .b canvas { display: none } div:has(> .b) { padding-right: 7px }
  .c { display: contents } .d { visibility: hidden; white-space: nowrap } div:nth-child(2) { min-height: 33px } div:empty { min-width: 11px }
</style>`

function survey(document) {
  const all = [...document.querySelectorAll('main, main *')]
  const boxes = all.map((element) => element.getBoundingClientRect().toJSON())
  const hits = boxes.map(({ x, y }) => all.indexOf(document.elementFromPoint(x + 2, y + 2)))
  return { boxes, hits }
}

test('a page that was changed step by step is laid out as one that was written that way', async () => {
  const { game, $ } = await open(`${SHEET}<main></main>`)
  for (let seed = 0; seed < 60; seed++) {
    const { page, pick, style } = createRandomPages(seed)
    const some = (selector = 'main div') => pick([...game.document.querySelectorAll(selector)])
    const changes = [
      () => (some('main *').style.cssText = style()),
      () => (some('main *').style.cssText += `;${pick(style().split(';'))}`),
      () => some().classList.toggle(pick(['a', 'b', 'c', 'd'])),
      () => some().insertAdjacentHTML(pick(['afterbegin', 'afterend']), page(0)),
      () => some('main > div *')?.remove(),
      () => some().append(pick(['Score 10', ' and a longer line of text '])),
      () => some().toggleAttribute('hidden'),
      () => some('canvas')?.setAttribute('width', pick([10, 200])),
      () => some('main > div').prepend(some('main > div *') ?? ''),
    ]
    $('main').innerHTML = page()
    for (let step = 0; step < 12; step++) {
      if (pick([true, true, false])) survey(game.document)
      pick(changes)()
    }
    const changed = survey(game.document)
    $('main').replaceWith($('main').cloneNode(true))

    expect(changed, `seed ${seed}`).toEqual(survey(game.document))
  }
})

test('a label grows with its text, and keeps its width when only digits change', async () => {
  const { $ } = await open('<span style="font: 10px monospace"></span>')
  const widths = ['10', '99', '100', 'won'].map((text) => Object.assign($('span'), { textContent: text }).offsetWidth)

  expect(widths).toEqual([12, 12, 18, 18])
})

test('a sheet takes effect when it is edited, and stops when it is removed', async () => {
  const { $ } = await open('<style>p { width: 10px }</style><p></p>')
  const edits = [
    () => ($('body style').textContent = 'p { width: 20px }'),
    () => $('body style').sheet.insertRule('body p { width: 30px }'),
    () => ($('body style').sheet.cssRules[0].style.width = '40px'),
    () => $('body style').sheet.deleteRule(0),
    () => ($('body style').disabled = true),
    () => ($('body style').disabled = false),
    () => $('body style').remove(),
  ]
  const widths = edits.map((edit) => {
    edit()
    return $('p').clientWidth
  })

  expect(widths).toEqual([20, 30, 40, 20, 1280, 20, 1280])
})

test('malformed CSS is dropped, and what follows it still counts', async () => {
  const css = `p { width: calc(1px + ; } ) } p { ;; : ; grid-area: / / ; transform: rotate(); font: ; flex: ; animation: , ; display: grid;
    grid-template-columns: repeat(, minmax()); grid-auto-rows: ; clip-path: inset() } @media { } @nonsense; p[ ] { } p { height: 5px } /* open`
  const { game, $ } = await open(`<style>${css}</style><p>text</p>`)

  expect($('p').getBoundingClientRect().height).toBe(5)
  expect(game.document.elementFromPoint(5, 18).localName).toBe('p')
})
