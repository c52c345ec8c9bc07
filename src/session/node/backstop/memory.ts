import { totalmem } from 'node:os'
import { getHeapStatistics } from 'node:v8'
import { collectGarbage } from '../reclaim.ts'

/** In megabytes. Typed arrays are outside the heap. */
export interface Memory {
  heap: number
  buffers: number
}

const MB = 2 ** 20
const MOST_HEAP = 2048
const MOST_BUFFERS = 3072
/** Near its limit V8 does little but collect, and then it ends the process with no word of the cause. */
const SHARE_OF_LIMIT = 0.6
const SHARE_OF_MACHINE = 0.4
/** What a game may take in any case, though the tests or an earlier game hold much. */
const LEAST_ROOM = 256
/** V8 also ends the process when one array outgrows about 900 MB. The copies that it has outgrown count here. */
const MOST_IN_ONE_CALLBACK = 1280

function memoryInUse(): Memory {
  const { used_heap_size, external_memory } = getHeapStatistics()
  return { heap: used_heap_size / MB, buffers: external_memory / MB }
}

/** How much memory one game may take. */
export class MemoryBudget {
  readonly #most: Memory
  /** Garbage counts until it is collected, which is slow. So after a collection there is some slack before the next. */
  #collectAt: Memory

  constructor() {
    const used = memoryInUse()
    const machine = Math.min(totalmem(), process.constrainedMemory() || Infinity) / MB
    const heap = Math.min(MOST_HEAP, (SHARE_OF_LIMIT * getHeapStatistics().heap_size_limit) / MB)
    const buffers = Math.min(MOST_BUFFERS, SHARE_OF_MACHINE * machine)
    const room = Math.min(LEAST_ROOM, heap / 4)
    this.#most = { heap: Math.max(heap, used.heap + room), buffers: Math.max(buffers, used.buffers + room) }
    this.#collectAt = this.#most
  }

  /** The use at which a callback that begins now is to be stopped. Nothing can be collected first. */
  limitsForCallback(): Memory {
    const { heap, buffers } = this.#collectAt
    return { heap: Math.min(heap * 1.1, memoryInUse().heap + MOST_IN_ONE_CALLBACK), buffers: buffers * 1.1 }
  }

  /** What is in use, if that is too much even without the garbage. */
  excess(): Memory | undefined {
    if (!isOver(memoryInUse(), this.#collectAt)) return undefined
    collectGarbage()
    const used = memoryInUse()
    const [most, slack] = [this.#most, 1.1]
    this.#collectAt = {
      heap: Math.max(most.heap, used.heap * slack),
      buffers: Math.max(most.buffers, used.buffers * slack),
    }
    return isOver(used, most) ? used : undefined
  }
}

const isOver = (used: Memory, most: Memory) => used.heap > most.heap || used.buffers > most.buffers
