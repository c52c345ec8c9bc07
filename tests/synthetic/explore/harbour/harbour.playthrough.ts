import { defineGame, playthrough, type Play, type Verb } from 'vitest-playthrough'

const panel = (verb: string): Verb => ({ input: 'MouseLeft', select: `[data-verb="${verb}"]`, reach: Infinity })

const harbour = defineGame({
  page: `harbour/index.html?fault=${process.env.FAULT ?? ''}`,
  body: 'hero',
  settled: (game) => !game.document.body.classList.contains('busy'),
  lost: (game) => game.text('#life') === 'dead',
  controls: {
    move: 'click',
    verbs: { use: panel('use'), grab: panel('take'), talkTo: panel('talk'), give: panel('give') },
    inventory: { slot: (item) => `[data-item="${item}"]` },
    answer: (option) => `[data-option="${option}"]`,
  },
})

const has =
  (item: string) =>
  ({ game }: Play) =>
    game.text('#items').includes(item)

playthrough('light the lamp', harbour, ({ beat }) => {
  beat('takes a fish', { achieves: has('fish') }, ({ player }) => player.grab('barrel'))

  beat('feeds the cat', { achieves: has('key') }, async (play) => {
    if (!has('fish')(play)) await play.player.grab('barrel')
    await play.player.give('fish', { to: 'cat' })
  })

  beat('asks for oil', { achieves: has('oil') }, async ({ player }) => {
    await player.talkTo('keeper')
    await player.answer('oil')
  })

  beat('unlocks the gate', { achieves: ({ game }) => game.text('#gate') === 'open' }, ({ player }) =>
    player.use('gate', { with: 'key' }),
  )

  beat('lights the lamp', { achieves: ({ game }) => game.text('#lamp') === 'lit' }, ({ player }) =>
    player.use('lamp', { with: 'oil' }),
  )
})
