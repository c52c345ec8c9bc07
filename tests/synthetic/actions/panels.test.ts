import { describe, expect, test } from 'vitest'
import type { Controls } from 'vitest-playthrough'
import { $, bootPage } from './page.ts'

const ITEMS = ['awl', 'bell', 'cup', 'dice', 'egg', 'fan', 'gem']
const slot = (item: string) => `<button id="${item}" style="flex: none; width: 50px">${item}</button>`

const controls: Controls = {
  look: 'cursor',
  verbs: {
    use: { input: 'MouseLeft', select: '#use', reach: Infinity },
    give: { input: 'MouseLeft', select: '#give', reach: Infinity },
  },
  inventory: { slot: (item) => `#${item}`, previous: '#left', next: '#right' },
  answer: (option) => `[data-option="${option}"]`,
}

/** Ways of showing two slots from `first` on. */
const PANELS: Record<string, (first: number) => number> = {
  'disables its arrows'(first) {
    $('#slots').innerHTML = ITEMS.slice(first, first + 2)
      .map(slot)
      .join('')
    $('#left').disabled = first === 0
    $('#right').disabled = first === ITEMS.length - 2
    return first
  },
  'ignores its arrows at the ends, and draws late'(wanted) {
    const first = Math.max(0, Math.min(ITEMS.length - 2, wanted))
    setTimeout(
      () =>
        ($('#slots').innerHTML = ITEMS.slice(first, first + 2)
          .map(slot)
          .join('')),
      200,
    )
    return first
  },
  'goes round'(first) {
    $('#slots').innerHTML = [first, first + 1].map((i) => slot(ITEMS.at(i % ITEMS.length)!)).join('')
    return first
  },
  'slides behind a window'(wanted) {
    const first = Math.max(0, Math.min(ITEMS.length - 2, wanted))
    if (!$('#awl')) $('#slots').innerHTML = ITEMS.map(slot).join('')
    Object.assign($('#slots').style, { transition: 'transform 0.3s', transform: `translateX(${-50 * first}px)` })
    return first
  },
}

async function bootPanel(draw = PANELS['disables its arrows']) {
  const play = await bootPage(
    `<button id="use">Use</button><button id="give">Give</button><button id="left">‹</button><button id="right">›</button>
    <div style="width: 100px; overflow: hidden"><div id="slots" style="display: flex"></div></div>`,
    { controls },
  )
  let first = draw(0)
  $('#left').onclick = () => (first = draw(first - 1))
  $('#right').onclick = () => (first = draw(first + 1))
  return { ...play, chosen: () => play.game.handle.filter((id) => id !== 'left' && id !== 'right') }
}

describe('an inventory panel', () => {
  test.for(Object.entries(PANELS))('is scrolled both ways when it %s', async ([, draw]) => {
    const { player, chosen } = await bootPanel(draw)
    for (const item of ['gem', 'bell', 'egg']) await player.equip(item)
    await expect(player.equip('harp')).rejects.toThrow(/equip "harp": it is not in the inventory.*"#right" \d+ times/)
    expect(chosen()).toEqual(['gem', 'bell', 'egg'])
  })

  test.for([
    ['statue', 'gem', ['use', 'gem', 'view']],
    ['gem', 'statue', ['use', 'gem', 'view']],
    ['awl', 'gem', ['use', 'gem', 'awl']],
  ] as const)('uses %s with %s', async ([target, item, clicks]) => {
    const { player, chosen } = await bootPanel()
    await player.use(target, { with: item })
    expect(chosen()).toEqual(clicks)
  })

  test('uses a carried item alone, and gives one', async () => {
    const { player, chosen } = await bootPanel()
    await player.use('fan')
    await player.give('cup', { to: 'statue' })
    expect(chosen()).toEqual(['use', 'fan', 'give', 'cup', 'view'])
  })

  test('is searched too for a target that is not in the scene', async () => {
    const { player } = await bootPanel()
    await expect(player.use('statu')).rejects.toThrow(/Did you mean "statue"\? Nor is it in the inventory/)
  })

  test('does not lend the button of one verb to another', async () => {
    const { player } = await bootPanel()
    await expect(player.talkTo('statue')).rejects.toThrow('`controls.verbs` has no "talkTo"')
  })
})

test('a game with a cursor and no body is played from where its camera is', async () => {
  const { game, player } = await bootPage('', { controls: { look: 'cursor' } })
  await player.use('statue')
  expect(game.handle).toEqual(['view'])
})

describe('a dialogue', () => {
  const menu = (page: number) =>
    `<button data-option="more">More</button><button data-option="bye">Bye ${page}</button>`

  /** Ways of going from one menu to the next, which has the same options. */
  const MENUS: Record<string, (page: number, ready: () => void) => void> = {
    'rebuilds its menu at once'(page, ready) {
      $('#menu').innerHTML = menu(page)
      ready()
    },
    'leaves the old menu up for a while'(page, ready) {
      $('[data-option="more"]').classList.add('chosen')
      setTimeout(() => MENUS['rebuilds its menu at once'](page, ready), 700)
    },
    'hides the same buttons for a moment'(_, ready) {
      $('#menu').hidden = true
      setTimeout(() => {
        $('#menu').hidden = false
        ready()
      }, 20)
    },
    'writes into the same buttons'(page, ready) {
      setTimeout(() => {
        $('[data-option="bye"]').textContent = `Bye ${page}`
        ready()
      }, 300)
    },
    'changes only what is said'(page, ready) {
      $('#line').textContent = `Line ${page}`
      setTimeout(ready, 500)
    },
  }

  test.for(Object.entries(MENUS))('is answered once a menu when it %s', async ([, turn]) => {
    const { game, player } = await bootPage(`<p id="line">Hello</p><div id="menu">${menu(0)}</div>`, { controls })
    let page = 0
    let turning = false
    $('#menu').onclick = () => {
      if (turning) return
      turning = true
      turn(++page, () => (turning = false))
    }
    for (let i = 0; i < 3; i++) await player.answer('more')
    expect([page, game.handle.length]).toEqual([3, 3])
  })

  test('fails with what is on offer, or when the game ignores the answer', async () => {
    const { player } = await bootPage(`<div id="menu">${menu(0)}</div>`, { controls })
    await expect(player.answer('less', { cap: '1s' })).rejects.toThrow('The page shows "More", "Bye 0"')
    await expect(player.answer('more', { cap: '5s' })).rejects.toThrow('it was clicked, but is still on offer')
  })
})
