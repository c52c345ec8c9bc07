import type { Clock, Task } from '../clock/clock.ts'

export interface Alarm {
  readonly when: number
  readonly run: () => void
  task?: Task
}

/** An audio context's own time, in seconds, which follows game time while the context runs. */
export class Timeline {
  readonly #clock: Clock
  readonly #alarms = new Set<Alarm>()
  #before = 0
  /** The game time at which it last began to run. */
  #since: number | undefined

  constructor(clock: Clock) {
    this.#clock = clock
  }

  get isRunning(): boolean {
    return this.#since !== undefined
  }

  get now(): number {
    return this.#before + (this.#since === undefined ? 0 : (this.#clock.now - this.#since) / 1000)
  }

  run(): void {
    if (this.isRunning) return
    this.#since = this.#clock.now
    for (const alarm of this.#alarms) this.#set(alarm)
  }

  halt(): void {
    this.#before = this.now
    this.#since = undefined
    for (const { task } of this.#alarms) this.#clock.cancel(task)
  }

  at(when: number, run: () => void): Alarm {
    const alarm = { when, run }
    this.#alarms.add(alarm)
    if (this.isRunning) this.#set(alarm)
    return alarm
  }

  cancel(alarm: Alarm | undefined): void {
    if (alarm && this.#alarms.delete(alarm)) this.#clock.cancel(alarm.task)
  }

  #set(alarm: Alarm) {
    alarm.task = this.#clock.after(Math.max(0, alarm.when - this.now) * 1000, 'a sound', () => {
      this.#alarms.delete(alarm)
      alarm.run()
    })
  }
}
