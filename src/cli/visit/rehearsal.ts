import { compileFunction } from 'node:vm'
import { Attempt } from '../../beats/attempt.ts'
import { collectBeats, type Script } from '../../beats/script.ts'
import type { Failure } from '../../drivers/failure.ts'
import type { GameDefinition } from '../../drivers/game.ts'
import { nodeHost } from '../../session/node/host.ts'
import { statementsOf, type Draft } from '../init/source.ts'
import type { Blemishes } from './blemishes.ts'
import { freeHeavyGames } from './budget.ts'
import { VARIANT } from './visit.ts'

/** Plays the very text that would be written, with its guards and the health checks, and gives its failure. */
export async function rehearse(draft: Draft, blemishes: Blemishes): Promise<Failure | undefined> {
  freeHeavyGames()
  let assertions = 0
  // Vitest's own works only inside its runner. A draft uses this one matcher.
  const expect = (value: number) => ({
    toBeGreaterThan(least: number) {
      assertions++
      if (!(value > least)) throw new Error(`expected ${value} to be greater than ${least}`)
    },
  })
  let played!: Promise<Failure | undefined>
  function playthrough(title: string, written: GameDefinition, script: (script: Script<unknown>) => void) {
    // The user is told that it fails until those have been run. The rest of it has to work.
    const definition = draft.installs.length > 0 ? { ...written, allowErrors: blemishes.allowErrors } : written
    const beats = collectBeats(title, script)
    const attempt = new Attempt(definition, VARIANT, beats, { ...nodeHost, countAssertions: () => assertions })
    played = firstFailure(attempt, beats.length, blemishes).finally(() => attempt.session.close())
  }
  const imports = { expect, playthrough, defineGame: (definition: GameDefinition) => definition }
  compileFunction(statementsOf(draft, false), Object.keys(imports))(...Object.values(imports))
  return played
}

async function firstFailure(attempt: Attempt<unknown>, beats: number, blemishes: Blemishes) {
  let { failure } = await attempt.boot((run) => blemishes.watch(run))
  for (let index = 0; index < beats && !failure; index++) ({ failure } = await attempt.play(index))
  return failure
}
