import type { Window as DomWindow } from 'happy-dom'
import type { Clock } from './clock/clock.ts'
import type { Events } from './dom/events.ts'
import type { Faults } from './faults.ts'
import type { LoadQueue } from './loads/queue.ts'
import type { PageOptions } from './options.ts'
import type { Patches } from './patches.ts'
import type { Random } from './realm/random.ts'
import type { PageWindow, Realm } from './realm/realm.ts'

/** What every part of the page is built on. */
export interface Tab extends Pick<Patches, 'patch' | 'onClose'> {
  readonly options: PageOptions
  readonly realm: Realm
  /** The realm's global object: the game's `window`. */
  readonly window: PageWindow
  readonly document: Document
  /** happy-dom's own window, which the game never sees. */
  readonly dom: DomWindow
  readonly clock: Clock
  readonly random: Random
  readonly loads: LoadQueue
  readonly events: Events
  readonly faults: Faults
  /** Whether the player has clicked or pressed a key: ever, and within the last few seconds. */
  readonly activation: { hasBeenActive: boolean; isActive: boolean }
  /** Whether a `MutationObserver` has ever observed anything. */
  isObserved?: boolean
  /** Where the game has asked to go, by a link, `location.href` or `location.reload()`. It goes after this tick. */
  navigation?: URL
}
