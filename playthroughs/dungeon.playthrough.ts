import { defineGame, playthrough, type Check } from 'vitest-playthrough'

function found(relic: string): Check<unknown> {
  return ({ game }) => game.text('#relics').includes(relic)
}

// On the heights the chalice is down the ramp and the crown is up on the gallery.
for (const sheet of ['heights', 'curves']) {
  const dungeon = defineGame({ page: `examples/dungeon/index.html?sheet=${sheet}` })

  playthrough(`find the relics of the ${sheet}`, dungeon, ({ beat, always }) => {
    always('stays above the lowest floor', ({ game }) => game.positionOf().y > -1.5)

    beat('enters', { achieves: ({ game }) => game.document.pointerLockElement !== null }, ({ player }) =>
      player.click('#enter'),
    )
    beat('finds the chalice', { achieves: found('chalice') }, ({ player }) => player.walkTo('chalice'))
    beat('finds the crown', { achieves: found('crown') }, ({ player }) => player.walkTo('crown'))
  })
}
