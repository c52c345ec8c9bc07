import type { InputRecord } from '../page/page.ts'
import type { Input } from './controls.ts'
import type { Run } from './run.ts'

/** The player's hands. All input goes through `send`, as records, so that a listener can keep a tape of it. */
export class Hands {
  readonly #run: Run
  #hasUsedSticks = false

  constructor(run: Run) {
    this.#run = run
  }

  /** The keys and buttons that are down, counting what is queued. */
  get held(): ReadonlySet<Input> {
    return this.#run.page.devices.held
  }

  /** Where the cursor is, counting what is queued. */
  get cursor(): { readonly x: number; readonly y: number } {
    return this.#run.page.devices.cursor
  }

  /** Whether Escape ended a pointer lock too lately for another to be granted. */
  get isLockCooling(): boolean {
    return this.#run.page.devices.lockIsCooling()
  }

  send(record: InputRecord): void {
    this.#run.page.send(record)
    if (record.type === 'stick') this.#hasUsedSticks = true
    this.#run.events.emit('input', record)
  }

  down(input: Input): void {
    this.send({ type: 'down', input })
  }

  up(input: Input): void {
    this.send({ type: 'up', input })
  }

  /** Lets every key and mouse button up, and centres the sticks. */
  letGo(): void {
    for (const input of new Set(this.held)) this.up(input)
    if (!this.#hasUsedSticks) return
    for (const side of ['left', 'right'] as const) this.send({ type: 'stick', side, x: 0, y: 0 })
  }

  moveBy(dx: number, dy: number): void {
    this.send({ type: 'moveBy', dx, dy })
  }

  moveTo(x: number, y: number): void {
    this.send({ type: 'moveTo', x, y })
  }

  wheel(deltaY: number): void {
    this.send({ type: 'wheel', deltaY })
  }
}
