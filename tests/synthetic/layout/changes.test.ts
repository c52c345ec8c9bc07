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

test('no mixture of properties and values makes a box that is not finite', async () => {
  const { game, $ } = await open('<main></main>')
  const names =
    `width height min-width max-height margin padding inset border border-radius flex flex-basis flex-flow gap order font font-size
    line-height letter-spacing vertical-align aspect-ratio grid-area grid-column grid-template grid-template-columns grid-auto-rows float clear
    transform translate rotate scale perspective transform-origin clip-path transition animation z-index border-spacing`.split(
      /\s+/,
    )
  const words =
    `0 -1 2.5 1e9px -40px 50% 1fr auto none span / , () calc(1px/0) calc( var(--x) var() repeat(auto-fit,0) minmax(1fr) "a" '' 3s
    scale(0) matrix(1) translate(,) rotate3d(0,0,0,9deg) perspective(0) circle() polygon() steps(0) initial inherit unset left`.split(
      /\s+/,
    )
  for (let seed = 0; seed < 150; seed++) {
    const { page, pick } = createRandomPages(seed)
    $('main').innerHTML = page(2).replaceAll('</p>', 'Some text</p>')
    for (let round = 0; round < 2; round++) {
      for (const { style } of game.document.querySelectorAll('main *')) {
        for (const count of [1, 1, 2, 3])
          style.setProperty(pick(names), Array.from({ length: count }, () => pick(words)).join(' '))
      }
      await game.tick(2)
    }
    const measures = [...game.document.querySelectorAll('main *')].flatMap((element) => [
      element.offsetTop,
      element.offsetWidth,
      element.scrollHeight,
    ])

    expect(
      [...measures, ...survey(game.document).boxes.flatMap(Object.values)].every(Number.isFinite),
      `seed ${seed}: ${$('main').innerHTML}`,
    ).toBe(true)
  }
})
