import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { sceneOutline } from 'vitest-playthrough/audits'
import { crane } from '../../../playthroughs/crane.game.ts'

async function outcome(scenario) {
  const play = await boot(crane)
  await scenario(play)
  await play.game.tick()
  const ended = { state: structuredClone(play.game.handle.state), scene: sceneOutline(play.game.scene) }
  await play.game.close()
  return ended
}

test('a scenario posed and the same scenario played end in one state and draw one scene', async () => {
  const played = await outcome(async ({ player }) => {
    for (const target of ['small', 'ship', 'medium', 'truck', 'large']) await player.use(target)
  })
  const posed = await outcome(({ game }) => {
    game.pose.stow('small', 'ship')
    game.pose.stow('medium', 'truck')
    game.pose.hoist('large')
  })
  const untouched = await outcome(() => {})

  expect(played.state).toMatchObject({ carried: 'large', stacks: { quay: [], truck: ['medium'], ship: ['small'] } })
  expect(posed).toEqual(played)
  expect(untouched.scene).not.toBe(played.scene)
})

test('play carries on from a pose', async () => {
  const { game, player } = await boot(crane)
  game.pose.stow('large', 'ship')
  game.pose.stow('medium', 'ship')
  expect(game.read.progress()).toBe(2)

  await player.use('small')
  expect(game.read.whereIs('small')).toBe('hook')
  await player.use('ship')
  expect(game.read.isWon()).toBe(true)
})
