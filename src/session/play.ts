import type { Player } from '../actions/vocabulary.ts'
import type { Game } from '../drivers/game.ts'
import type { LogFilter } from '../drivers/log.ts'

export interface Play<Handle = unknown> {
  game: Game<Handle>
  player: Player
  /** Whether the game logged such an event since this beat began. The default channel is 'event': our own actions prove nothing. */
  happened: (filter: LogFilter, options?: { since?: 'beat' | 'boot' }) => boolean
  /** Writes a pass or fail line to the log and goes on. A failed one fails the beat or test at its end. */
  check: (label: string, ok: boolean) => void
}
