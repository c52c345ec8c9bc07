import { expect } from 'vitest'
import { playthrough } from 'vitest-playthrough'

const picking = { page: 'picking.html', viewport: { width: 480, height: 270 }, controls: { look: 'cursor' } }

playthrough('picks by GPU', picking, ({ beat }) => {
  beat('waits', ({ game }) => game.tick('1s'))
  beat('picks two gems', { achieves: ({ game }) => game.text('#hud') === 'Picked: opal, ruby' }, async ({ game }) => {
    for (const gem of ['opal', 'ruby']) {
      await game.aim(gem)
      await game.mouse.click()
      await game.tick('1s')
    }
  })
})

playthrough('collides by read-back', { page: 'caught-readback/index.html', ready: () => true }, ({ beat }) => {
  beat('collides', async ({ game }) => {
    expect(await game.tickUntil(() => game.window.result)).toEqual({ collided: true })
  })
})
