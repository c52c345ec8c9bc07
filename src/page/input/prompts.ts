import { notModelled } from '../not-modelled.ts'
import type { Tab } from '../tab.ts'

/** A game that asks until it gets an answer would never stop. */
const MOST_AT_ONCE = 100

/** The player dismisses each of the browser's own dialogs. A later failure says so. */
export function installPrompts({ realm, clock, faults }: Tab): void {
  let asked = { at: -1, count: 0 }

  const dismissing =
    (name: string, answer?: false | null) =>
    (message: unknown = '') => {
      const call = `${name}(${JSON.stringify(String(message).slice(0, 200))})`
      const advice = answer === undefined ? '' : ` To answer it, set game.window.${name} to a function.`
      asked = { at: clock.now, count: asked.at === clock.now ? asked.count + 1 : 1 }
      if (asked.count > MOST_AT_ONCE)
        throw notModelled(faults, new Error(`The game calls ${call} over and over.${advice}`))
      faults.remark(`${call} was dismissed.${advice}`)
      return answer
    }

  realm.expose({
    alert: dismissing('alert'),
    confirm: dismissing('confirm', false),
    prompt: dismissing('prompt', null),
  })
}
