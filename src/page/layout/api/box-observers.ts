import type { Box } from '../../options.ts'
import type { Tab } from '../../tab.ts'
import { drain } from '../../clock/drain.ts'
import { intersect } from '../clickable.ts'
import { parseLength, PLAIN, resolve } from '../css/lengths.ts'
import { expand } from '../css/shorthands.ts'
import type { Engine } from '../engine.ts'

/** What an observer last reported of a target, as text to compare. */
type Targets = Map<Element, { seen?: string; box?: string }>

export interface BoxObservers {
  /** Calls the observers whose targets have changed. Undefined when none has. */
  deliver(): Promise<void> | undefined
}

const NO_BOX: Box = { x: 0, y: 0, width: 0, height: 0 }
/** A callback that keeps resizing its target goes on in the next frame. */
const MOST_ROUNDS = 4

/** `ResizeObserver` and `IntersectionObserver`. */
export function installBoxObservers({ window, realm, faults, clock, options }: Tab, engine: Engine): BoxObservers {
  const { boxes, places } = engine
  const rectOf = ({ x, y, width, height }: Box) => new window.DOMRectReadOnly(x, y, width, height)
  const active = new Set<Observer>()
  let checkedAt = -1

  abstract class Observer {
    protected readonly targets: Targets = new Map()
    readonly #callback: (entries: object[], observer: Observer) => void

    constructor(callback: () => void) {
      if (typeof callback !== 'function')
        throw new TypeError(`Failed to construct '${new.target.name}': parameter 1 is not a function.`)
      this.#callback = callback
    }

    /** The calls that are owed to observers. */
    static changes() {
      engine.flush()
      if (checkedAt === boxes.version) return []
      checkedAt = boxes.version
      return [...active].flatMap((observer) => {
        const entries = [...observer.targets].flatMap(([target, record]) => {
          const [state, entry] = observer.look(target, record.box)
          if (state === record.seen) return []
          record.seen = state
          return [entry()]
        })
        return entries.length > 0 ? [() => observer.#callback(entries, observer)] : []
      })
    }

    protected abstract look(target: Element, box?: string): [state: string, entry: () => object]

    observe(target: Element, options?: { box?: string }) {
      if (target?.nodeType !== 1)
        throw new TypeError("Failed to execute 'observe': parameter 1 is not of type 'Element'.")
      if (!this.targets.has(target)) this.targets.set(target, { box: options?.box })
      active.add(this)
      checkedAt = -1
    }

    unobserve(target: Element) {
      if (this.targets.delete(target) && this.targets.size === 0) active.delete(this)
    }

    disconnect() {
      this.targets.clear()
      active.delete(this)
    }
  }

  class ResizeObserver extends Observer {
    protected look(target: Element, watched?: string): [string, () => object] {
      const box = boxes.of(target)
      const border = box && box.shape.level !== 'inline' ? box : undefined
      const [width, height] = border
        ? [border.width - border.inset('width'), border.height - border.inset('height')]
        : [0, 0]
      const sizes = (inlineSize = 0, blockSize = 0) => [{ inlineSize, blockSize }]
      const entry = () => ({
        target,
        contentRect: rectOf({ x: border?.padding.left ?? 0, y: border?.padding.top ?? 0, width, height }),
        contentBoxSize: sizes(width, height),
        borderBoxSize: sizes(border?.width, border?.height),
        devicePixelContentBoxSize: sizes(
          Math.round(width * options.pixelRatio),
          Math.round(height * options.pixelRatio),
        ),
      })
      return [watched === 'border-box' && border ? `${border.width} ${border.height}` : `${width} ${height}`, entry]
    }
  }

  class IntersectionObserver extends Observer {
    readonly root: Element | Document | null
    readonly rootMargin: string
    readonly thresholds: number[]

    constructor(callback: () => void, { root = null, rootMargin, threshold = 0 }: IntersectionObserverInit = {}) {
      super(callback)
      this.root = root
      this.rootMargin = expand('margin', rootMargin || '0px')
        .map(([, length]) => length)
        .join(' ')
      this.thresholds = [threshold].flat().sort((a, b) => a - b)
    }

    takeRecords() {
      return []
    }

    protected look(target: Element): [string, () => object] {
      const [box, rootBox] = [boxes.of(target), this.root?.nodeType === 1 ? boxes.of(this.root as Element) : undefined]
      const port = places.portOf(rootBox)
      const [top, right, bottom, left] = this.rootMargin
        .split(' ')
        .map((length, side) => resolve(parseLength(length, PLAIN), side % 2 ? port.width : port.height) ?? 0)
      const root = {
        x: port.x - left,
        y: port.y - top,
        width: port.width + left + right,
        height: port.height + top + bottom,
      }
      const bounds = box ? places.boundsOf(box) : NO_BOX
      const scrollers = box ? [...places.of(box).scrollers, undefined] : []
      const between = scrollers.slice(
        0,
        scrollers.findIndex((scroller) => !scroller || scroller === rootBox),
      )
      const seen = [root, ...between.map((scroller) => places.portOf(scroller))].reduce(intersect, bounds)
      const touches = !!box && seen.width >= 0 && seen.height >= 0
      const area = bounds.width * bounds.height
      const intersectionRatio = !touches ? 0 : area > 0 ? (seen.width * seen.height) / area : 1
      const passed = touches ? this.thresholds.filter((threshold) => threshold <= intersectionRatio).length : 0
      const entry = () => ({
        target,
        time: clock.now,
        isIntersecting: passed > 0,
        intersectionRatio,
        boundingClientRect: rectOf(bounds),
        intersectionRect: rectOf(touches ? seen : NO_BOX),
        rootBounds: rectOf(root),
      })
      return [String(passed), entry]
    }
  }

  async function call(first: (() => void)[]) {
    let calls = first
    for (let round = 1; calls.length > 0; calls = round++ < MOST_ROUNDS ? Observer.changes() : []) {
      for (const each of calls) {
        faults.guard('an observer', each)
        await drain()
      }
    }
  }

  realm.expose({ ResizeObserver, IntersectionObserver })
  return {
    deliver() {
      const calls = active.size > 0 ? Observer.changes() : undefined
      return calls?.length ? call(calls) : undefined
    },
  }
}
