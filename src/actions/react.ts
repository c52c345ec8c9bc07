import type { Input } from '../drivers/controls.ts'
import type { Run } from '../drivers/run.ts'
import { show, some, sourceOf } from '../text/wording.ts'
import { announce, askUntil } from './action.ts'

/** On each tick until `until` holds, holds exactly the inputs that the policy returns. Runs inside an action. */
export async function react(run: Run, policy: () => readonly Input[], until: (() => unknown) | undefined) {
  if (typeof policy !== 'function')
    throw new Error(`its policy is a function that returns the inputs to hold, not ${show(policy)}`)
  if (!until) throw new Error('it needs an `until`, which says when it is done')
  announce(run, { type: 'react', text: 'react' })
  run.events.emit('approach', 'react')
  const { hands } = run
  const asked = new Set<Input>()
  run.activity!.progress = () => {
    const did = asked.size > 0 ? `asked for ${some([...asked])}` : 'never asked for an input'
    return `the policy ${did}, and this never held: ${sourceOf(until)}`
  }

  while (!askUntil(run, until)) {
    const inputs = inputsFrom(policy)
    // Releases go first: many games zero an axis on either key's release.
    for (const input of new Set(hands.held)) if (!inputs.includes(input) && !hands.fingers.isRaw(input)) hands.up(input)
    for (const input of inputs) {
      if (!hands.held.has(input)) hands.down(input)
      asked.add(input)
    }
    await run.step()
  }
}

function inputsFrom(policy: () => readonly Input[]): readonly Input[] {
  const inputs: unknown = policy()
  if (Array.isArray(inputs)) return inputs
  const isAsync = typeof (inputs as PromiseLike<unknown> | undefined)?.then === 'function'
  if (!isAsync) throw new Error(`its policy returns an array of inputs, or [] for none, not ${show(inputs)}`)
  Promise.resolve(inputs).catch(() => {})
  throw new Error(`its policy returned a promise. It must not be async: ${sourceOf(policy)}`)
}
