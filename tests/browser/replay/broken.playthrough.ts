import { expect } from 'vitest'
import { playthrough } from 'vitest-playthrough'

const yard = { page: 'yard.html' }

for (const [name, key] of Object.entries({ throws: 'KeyT', lacks: 'KeyM', shades: 'KeyS', loops: 'KeyL' })) {
  playthrough(name, yard, ({ beat }) => beat('presses', ({ game }) => game.keyboard.press(key)))
}

playthrough('waits', yard, ({ beat }) => beat('for ever', () => new Promise(() => {})))

playthrough('expects', yard, ({ beat }) => {
  beat('too much', ({ game }) => expect(game.storage()).toEqual({ visits: '2' }))
})
