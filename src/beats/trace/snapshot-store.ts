import type { Snapshot } from './snapshot.ts'

/** Besides those of the beats' ends. */
const MOST = 48
/** These stay even in a scene so large that the beats' ends have to go. */
const FEWEST = 3
/** Within this many ticks of a moment of interest, snapshots are worth about the same. */
const NEAR = 30

/** A bounded number of a run's snapshots: each beat's end, and others that thin out with age. */
export class SnapshotStore {
  /** In order of time. */
  readonly snapshots: Snapshot[] = []
  readonly #mostBytes: number

  constructor(mostBytes: number) {
    this.#mostBytes = mostBytes
  }

  /** They stay dense around `lastInput` too, for a beat that then waits in vain. */
  add(snapshot: Snapshot, lastInput: number): void {
    const { snapshots } = this
    snapshots.push(snapshot)
    const countBetween = () => snapshots.filter(({ endOf }) => endOf === undefined).length
    while (countBetween() > (this.#isTooLarge() ? FEWEST : MOST)) snapshots.splice(this.#leastMissed(lastInput), 1)
    // A beat's end keeps its HUD.
    for (const older of snapshots.slice(0, -1)) {
      if (!this.#isTooLarge()) break
      if (older.endOf !== undefined) older.scene = undefined
    }
  }

  #isTooLarge(): boolean {
    return this.snapshots.reduce((sum, { scene }) => sum + (scene?.bytes ?? 0), 0) > this.#mostBytes
  }

  /** The place of the one that would leave the smallest gap, for its distance from what matters. Never the first or last. */
  #leastMissed(lastInput: number): number {
    const { snapshots } = this
    const now = snapshots.at(-1)!.tick
    let least = { place: -1, loss: Infinity }
    for (let place = 1; place < snapshots.length - 1; place++) {
      const { tick, endOf } = snapshots[place]
      if (endOf !== undefined) continue
      const gap = snapshots[place + 1].tick - snapshots[place - 1].tick
      const distance = Math.min(now - tick, Math.abs(lastInput - tick))
      const loss = gap / (distance + NEAR)
      if (loss < least.loss) least = { place, loss }
    }
    return least.place
  }
}
