import { expect, test } from 'vitest'
import { open } from './page.ts'

test.for([30, 60, 144])(
  'at %i frames a second, a fade of half a second ends half a second after it began',
  async (fps) => {
    const { game, $ } = await open('<div style="transition: opacity 0.5s linear"></div>', { fps })
    const times = {}
    for (const type of ['transitionstart', 'transitionend'])
      $('div').addEventListener(type, () => (times[type] = game.window.performance.now()))
    $('div').style.opacity = 0
    await game.tickUntil(() => times.transitionend)

    expect(times.transitionend - times.transitionstart).toBeCloseTo(500)
  },
)

test('a transition that is sent back takes only as long as it took to come', async () => {
  const { game, $ } = await open('<div style="width: 0; transition: width 1s linear"></div>')
  const widthAfter = async (span) => {
    $('div').getBoundingClientRect()
    await game.tick(span)
    return $('div').clientWidth
  }
  $('div').style.width = '100px'
  expect(await widthAfter('400ms')).toBe(40)
  $('div').style.width = 0

  expect([await widthAfter('200ms'), await widthAfter('200ms')]).toEqual([20, 0])
})

test('an endless animation reports each turn, and none while it is paused', async () => {
  const { game, $ } = await open(
    '<style>@keyframes spin { to { rotate: 1turn } }</style><p style="animation: spin 250ms infinite"></p>',
  )
  const turns = []
  $('p').addEventListener('animationiteration', ({ elapsedTime }) => turns.push(elapsedTime))
  await game.tick('600ms')
  $('p').style.animationPlayState = 'paused'
  await game.tick('1s')

  expect(turns).toEqual([0.25, 0.5])
})

test('taking a class off, reading a size and putting it back starts an animation again', async () => {
  const { game, $ } = await open(
    '<style>@keyframes hit { to { opacity: 0 } } .hit { animation: hit 100ms }</style><p class="hit"></p>',
  )
  let ends = 0
  $('p').onanimationend = () => ends++
  await game.tick('200ms')
  $('p').className = ''
  $('p').getBoundingClientRect()
  $('p').className = 'hit'
  await game.tick('200ms')

  expect(ends).toBe(2)
})

test('filling animations that later ones hide are not kept', async () => {
  const { game, $ } = await open('<p></p>')
  for (const opacity of [0.1, 0.2, 0.3]) {
    $('p').animate({ opacity }, { duration: 50, fill: 'forwards' })
    await game.tick('100ms')
  }

  expect($('p').getAnimations()).toHaveLength(1)
  expect(game.window.getComputedStyle($('p')).opacity).toBe('0.3')
})
