import { runNow, type Steps } from '../dom/steps.ts'
import type { Tab } from '../tab.ts'

interface Context {
  readonly canvas: object
}

interface Loss {
  /** Whether a listener prevented the event's default, which is how a page says that it can start again. */
  isRestorable: boolean
  /** Whether `getError` has told of it. */
  isReported: boolean
  /** The browser restores only what it took away itself. */
  isByGame: boolean
}

/** Which of a page's WebGL contexts are lost. https://registry.khronos.org/webgl/specs/latest/1.0/#5.15.2 */
export class GlContexts {
  readonly #tab: Tab
  /** A game may make and drop any number, as for thumbnails. */
  readonly #made: WeakRef<Context>[] = []
  readonly #losses = new WeakMap<Context, Loss>()
  readonly #Event: new (type: string, init: EventInit) => Event

  constructor(tab: Tab) {
    this.#tab = tab
    class WebGLContextEvent extends tab.window.Event {
      readonly statusMessage: string
      constructor(type: string, init?: WebGLContextEventInit) {
        super(type, init)
        this.statusMessage = init?.statusMessage ?? ''
      }
    }
    this.#Event = WebGLContextEvent
    tab.realm.expose({ WebGLContextEvent })
  }

  add(context: Context): void {
    this.#made.push(new WeakRef(context))
  }

  isLost(context: Context): boolean {
    return this.#losses.has(context)
  }

  /** True once for each loss. */
  takeError(context: Context): boolean {
    const loss = this.#losses.get(context)
    if (!loss || loss.isReported) return false
    return (loss.isReported = true)
  }

  /** The members of `WEBGL_lose_context`. */
  extensionOf(context: Context): object {
    const later = (steps: () => Steps) => void this.#tab.clock.after(0, 'WEBGL_lose_context', () => runNow(steps()))
    return {
      loseContext: () => {
        if (this.isLost(context)) return
        this.#lose(context, true)
        later(() => this.#announceLoss(context))
      },
      restoreContext: () => {
        if (this.#losses.get(context)?.isRestorable) later(() => this.#restore(context))
      },
    }
  }

  *loseAll(): Steps {
    const live = this.#all().filter((context) => !this.isLost(context))
    for (const context of live) this.#lose(context, false)
    for (const context of live) yield* this.#announceLoss(context)
  }

  *restoreAll(): Steps {
    for (const context of this.#all()) if (!this.#losses.get(context)?.isByGame) yield* this.#restore(context)
  }

  #all(): Context[] {
    return this.#made.flatMap((made) => made.deref() ?? [])
  }

  #lose(context: Context, isByGame: boolean) {
    this.#losses.set(context, { isRestorable: false, isReported: false, isByGame })
  }

  *#announceLoss(context: Context): Steps {
    const loss = this.#losses.get(context)!
    loss.isRestorable = !(yield* this.#send(context, 'webglcontextlost'))
  }

  *#restore(context: Context): Steps {
    if (!this.#losses.get(context)?.isRestorable) return
    this.#losses.delete(context)
    yield* this.#send(context, 'webglcontextrestored')
  }

  #send({ canvas }: Context, type: string) {
    return this.#tab.events.send(canvas as EventTarget, new this.#Event(type, { cancelable: true }))
  }
}
