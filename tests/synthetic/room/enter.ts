import { boot } from 'vitest-playthrough'
import { room } from '../../../playthroughs/room.game.ts'

/** Boots the room and gets past its menu. */
export async function enterRoom(changes = {}) {
  const play = await boot({ ...room, ...changes })
  await play.player.click('#play')
  await play.game.tickUntil(() => play.happened({ type: 'play' }), { label: 'the mouse is captured' })
  return play
}

/** The game's events of one type, oldest first. */
export const eventsOf = (game, type) => game.log.entries({ channel: 'event', type })
