import type { GameDefinition } from '../../drivers/game.ts'
import type { Run } from '../../drivers/run.ts'
import { nodeHost } from '../../session/node/host.ts'
import type { Play } from '../../session/play.ts'
import { Session } from '../../session/session.ts'
import type { Blemishes } from './blemishes.ts'
import { freeHeavyGames } from './budget.ts'

export type Visit = Play & { run: Run }

/** The page, and whether it is opened on a phone. */
export type Setting = { page: string; touch?: true }

/** As a playthrough is played by default. */
export const VARIANT = { seed: '1', fps: 60 }

/** Boots the game as a playthrough would by default, but for its blemishes. Then it does the work and closes it. */
export async function visit<T>(
  definition: GameDefinition,
  blemishes: Blemishes,
  work: (visit: Visit) => Promise<T>,
): Promise<T> {
  freeHeavyGames()
  const session = new Session({ ...definition, allowErrors: blemishes.allowErrors }, VARIANT, nodeHost)
  try {
    await session.boot((run) => blemishes.watch(run))
    return await session.watch(async () => {
      const value = await work({ ...session.play, run: session.run! })
      await session.conclude('beat')
      return value
    })
  } catch (error) {
    throw session.run ? session.run.explain(error) : error
  } finally {
    await session.close()
  }
}
