import TinyQueue from 'tinyqueue'

export interface Task {
  readonly due: number
  /** What to call it when it throws. */
  readonly during: string
  /** How many tasks, each scheduled by the one before, led to this one. */
  readonly depth: number
  /** Of two that are due together, the one with the lower number runs first. */
  readonly number: number
  /** Undefined once it has been taken or cancelled. */
  run: (() => unknown) | undefined
}

const earlier = (a: Task, b: Task) => a.due - b.due || a.number - b.number

/** Tasks by the time when they are due. One that is cancelled stays in the heap until it comes to the top. */
export class TaskQueue {
  length = 0
  readonly #heap = new TinyQueue<Task>([], earlier)

  get next(): Task | undefined {
    while (this.#heap.length > 0 && !this.#heap.peek()!.run) this.#heap.pop()
    return this.#heap.peek()
  }

  add(task: Task): void {
    this.#heap.push(task)
    this.length++
  }

  remove(task: Task): void {
    if (task.run) this.length--
    task.run = undefined
  }

  clear(): void {
    for (const task of this.#heap.data.splice(0)) this.remove(task)
    this.#heap.length = 0
  }
}
