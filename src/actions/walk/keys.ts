import type { Input } from '../../drivers/controls.ts'
import type { Run } from '../../drivers/run.ts'

/** The keys that a walk holds, by purpose. One that the test itself holds down is left alone. */
export class Keys {
  readonly #run: Run
  readonly #held = new Map<string, Input>()

  constructor(run: Run) {
    this.#run = run
  }

  /** Holds one key, or none, for a purpose. The old one goes up first: many games zero an axis on either key's release. */
  hold(purpose: 'ahead' | 'aside' | 'run' | 'jump' | 'climb', key: Input | undefined): void {
    const old = this.#held.get(purpose)
    if (old === key) return
    const { hands } = this.#run
    if (old !== undefined) hands.up(old)
    this.#held.delete(purpose)
    if (key === undefined || hands.held.has(key)) return
    hands.down(key)
    this.#held.set(purpose, key)
  }

  release(): void {
    for (const key of this.#held.values()) this.#run.hands.up(key)
    this.#held.clear()
  }
}
