import type { GameDefinition } from '../../drivers/game.ts'
import type { Run } from '../../drivers/run.ts'
import { nodeHost } from '../../session/node/host.ts'
import type { Play } from '../../session/play.ts'
import { Session } from '../../session/session.ts'

export type Visit = Play & { run: Run }

/** Boots the game as a playthrough would by default, does the work and closes it. */
export async function visit<T>(definition: GameDefinition, work: (visit: Visit) => Promise<T>): Promise<T> {
  const session = new Session(definition, { seed: '1', fps: 60 }, nodeHost)
  try {
    await session.boot()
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

export const failedLoads = ({ page }: Run): string[] =>
  Array.from(page.failedLoads, ([url, why]) => `failed to load ${url}: ${why}`)
