import type { FailureFacts } from '../drivers/failure.ts'
import type { GameDefinition } from '../drivers/game.ts'
import type { Run } from '../drivers/run.ts'
import type { PageOptions } from '../page/options.ts'
import { show } from '../text/wording.ts'
import { DISTURBANCES } from './all.ts'
import type { Account, DisturbancePlan } from './disturbance.ts'
import { Striker } from './strike/striker.ts'

/** What a plan changes about the page as it is opened. */
export function disturbedOptions(
  plan: DisturbancePlan | undefined,
  definition: GameDefinition<any>,
  seed: string,
): Partial<PageOptions> {
  const disturbance = plan && DISTURBANCES[plan.name]
  return disturbance && 'options' in disturbance ? disturbance.options(definition, seed, plan.control) : {}
}

/** One run under one disturbance. */
export class Disturbed {
  readonly account: Account = {}
  readonly #plan: DisturbancePlan
  readonly #striker: Striker | undefined

  /** Make it before any of the game's code runs. `resume` calls the definition's, if it has one. */
  constructor(run: Run, plan: DisturbancePlan, resume: (() => unknown) | undefined) {
    const { account } = this
    const disturbance = DISTURBANCES[plan.name]
    this.#plan = plan
    if ('strike' in disturbance) this.#striker = new Striker(run, { disturbance, plan, account, resume })
    else {
      run.log.write('action', { type: 'disturbance', text: `${plan.name}, for the whole run` })
      disturbance.watch?.(run, account, plan.control)
    }
  }

  /** What a failure is to say of it. Nothing, before a timed one has struck, or where the browser behaves. */
  get facts(): FailureFacts['disturbance'] {
    const { name, beat, control } = this.#plan
    const { story, cause } = DISTURBANCES[name]
    if (control?.away !== undefined) return undefined
    if (!this.#striker) return { story, cause }
    return this.account.timing && { story: `after ${story} in ${show(beat)}`, cause, doubt: this.#striker.doubt }
  }

  /** As each beat has reached its goal. */
  async afterBeat(): Promise<void> {
    await this.#striker?.strikeIfLate()
  }
}
