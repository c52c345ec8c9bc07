import type { Faults } from '../faults.ts'
import { notModelled } from '../not-modelled.ts'
import { endTask } from './drain.ts'
import { Growth } from './growth.ts'
import { TaskQueue, type Task } from './task-queue.ts'

export type { Task }

/** In one callback, this many reads of the clock see it stand still. After that it creeps, so a busy-wait ends. */
const FREE_READS = 100_000
const CREEP_MS = 0.01
const LONGEST_SPIN_MS = 30_000
/** A chain of messages this long would never let a frame run, so its links begin to take time. */
const FREE_TASKS = 200
const MOST_TASKS = 100_000

/** Game time in milliseconds, and the tasks that wait for it. */
export class Clock {
  now = 0
  /** The depth of the task that is running. */
  depth = 0
  /** How many timers in a row, each set by the one before, led to the task that is running. */
  timerNesting = 0
  readonly growth: Growth
  #reads = 0
  #scheduled = 0
  readonly #tasks = new TaskQueue()
  readonly #faults: Faults

  constructor(faults: Faults) {
    this.#faults = faults
    this.growth = new Growth(faults, MOST_TASKS)
  }

  get hasTasks(): boolean {
    return this.#tasks.length > 0
  }

  /** The time as the game reads it through `api`. */
  read(api: string): number {
    if (++this.#reads <= FREE_READS) return this.now
    if ((this.#reads - FREE_READS) * CREEP_MS < LONGEST_SPIN_MS) return (this.now += CREEP_MS)
    this.#reads = 0
    const message = `The game spins on ${api}: one callback has waited ${LONGEST_SPIN_MS / 1000} s for a time to come.`
    throw notModelled(this.#faults, new Error(message))
  }

  /** Runs `run` as a task of its own, once `delay` milliseconds of game time have passed. `api` asks for it. */
  after(delay: number, during: string, run: () => unknown, api = during): Task {
    const due = this.now + (this.depth > FREE_TASKS ? Math.max(delay, 1) : delay)
    const task = { due, during, depth: this.depth + 1, number: ++this.#scheduled, run }
    this.#tasks.add(task)
    this.growth.asked(api)
    return task
  }

  cancel(task: Task | undefined): void {
    if (task) this.#tasks.remove(task)
  }

  isDue(time: number): boolean {
    // A frame's time is a product, and a timer's a sum: 60 frames of 1000/60 must meet a timeout of 1000.
    return this.#tasks.length > 0 && this.#tasks.next!.due <= time + 1e-6
  }

  /** Runs the tasks that are due by `time`, each at its own moment. */
  async runDue(time: number): Promise<void> {
    while (this.isDue(time)) {
      const task = this.#tasks.next!
      const run = task.run!
      this.#tasks.remove(task)
      this.advance(task.due)
      this.depth = task.depth
      this.#faults.guard(task.during, run)
      await endTask()
      this.depth = this.timerNesting = 0
      if (this.growth.hasRunAway(this.#tasks.length)) this.clear()
    }
  }

  advance(time: number): void {
    this.now = Math.max(this.now, time)
    this.#reads = 0
  }

  clear(): void {
    this.#tasks.clear()
  }
}
