import type { Run } from '../drivers/run.ts'
import type { Player } from './vocabulary.ts'

export function createPlayer(_run: Run): Player {
  return {} as Player
}
