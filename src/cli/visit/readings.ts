import { gaugesOf, type Gauge } from './gauges.ts'
import type { Move } from './moves.ts'
import type { Visit } from './visit.ts'

/** How far one thing that a guard can read has gone from where it began. */
export interface Reading extends Omit<Gauge, 'read'> {
  /** The most that it was at any time, and after the move had ended. */
  most: number
  mostAfter: number
}

/** In seconds. It is also the beat's cap, so an idle game has been seen not to meet the guard. */
export const WATCH = 3
/** Only what comes well inside the cap counts as an effect. */
export const EFFECT = 2
const TICKS_BETWEEN_LOOKS = 4

/** The same for the same reading of another boot. */
export const keyOf = ({ guards }: Pick<Gauge, 'guards'>): string => guards.join()

/** Makes the move and watches what follows. The likeliest to be the player's doing come first. */
export async function readingsOf(visit: Visit, move: Move, seconds: number): Promise<Reading[]> {
  const { game, run } = visit
  const gauges = gaugesOf(run)
  const readings = gauges.map(({ words, guards, declares }) => ({ words, guards, declares, most: 0, mostAfter: 0 }))
  const began = game.time
  let hasEnded = false
  const note = () => {
    if (run.frame % TICKS_BETWEEN_LOOKS !== 0 || !run.page.renders.view) return
    for (const [index, reading] of readings.entries()) {
      const value = gauges[index].read() || 0
      reading.most = Math.max(reading.most, value)
      if (hasEnded && game.time < began + EFFECT) reading.mostAfter = Math.max(reading.mostAfter, value)
    }
  }
  const stopNoting = run.events.on('tick', note)
  await move.play(visit)
  hasEnded = true
  while (game.time < began + seconds) await game.tick()
  stopNoting()
  return readings
}
