import type { Throttle } from '../clock/throttle.ts'
import { run, type Steps } from '../dom/steps.ts'
import type { GlContexts } from '../gl/context-loss.ts'
import type { Devices } from '../input/index.ts'
import type { Layout } from '../layout/index.ts'
import type { BrowserRecord } from '../page.ts'
import type { Tab } from '../tab.ts'
import { installVisibility } from './visibility.ts'

/** What the browser does to the page unasked. It turns records of that into events. */
export interface Browser {
  /** Whether the page's thread is busy, so that nothing runs in it. */
  readonly isFrozen: boolean
  readonly isHidden: boolean
  send(record: BrowserRecord): void
  /** Makes the changes that are queued. Undefined when there are none. */
  deliver(): Promise<void> | undefined
}

interface Parts {
  input: Devices
  layout: Layout
  contexts: GlContexts
  throttle: Throttle
}

export function installBrowserChanges(tab: Tab, { input, layout, contexts, throttle }: Parts): Browser {
  const visibility = installVisibility(tab, throttle)
  const queue: BrowserRecord[] = []
  let isFrozen = false

  function* make(record: BrowserRecord): Steps {
    if (record.type === 'resize') return yield* layout.resize(record.width, record.height)
    switch (record.change) {
      case 'blur':
        return yield* input.blurWindow()
      case 'focus':
        return yield* input.focusWindow()
      case 'hide':
        yield* input.blurWindow()
        return yield* visibility.change('hidden')
      case 'show':
        yield* visibility.change('visible')
        return yield* input.focusWindow()
      case 'loseContext':
        return yield* contexts.loseAll()
      case 'restoreContext':
        return yield* contexts.restoreAll()
      case 'freeze':
      case 'thaw':
        isFrozen = record.change === 'freeze'
    }
  }

  function* makeAll(): Steps {
    for (const record of queue.splice(0)) yield* make(record)
  }

  return {
    get isFrozen() {
      return isFrozen
    },
    get isHidden() {
      return visibility.isHidden
    },
    send: (record) => void queue.push(record),
    deliver: () => (queue.length > 0 ? run(makeAll()) : undefined),
  }
}
