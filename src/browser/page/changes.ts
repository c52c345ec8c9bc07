import type { Throttle } from '../../page/clock/throttle.ts'
import type { BrowserRecord } from '../../page/page.ts'
import type { Frame } from './frame.ts'
import type { Contexts } from './gl/contexts.ts'
import { eventOn, patiently, realFrame } from './real-time.ts'

/** What `game.browser` asks for. A resize and a lost context are real. A driven tab is always in front, so the rest is acted. */
export class Changes {
  isFrozen = false
  isHidden = false
  #hasFocus = true
  readonly #frame: Frame
  readonly #contexts: Contexts
  readonly #throttle: Throttle
  readonly #queue: BrowserRecord[] = []
  /** A context that is lost gives no extension. */
  readonly #lost = new Map<WebGL2RenderingContext, WEBGL_lose_context>()

  constructor(frame: Frame, contexts: Contexts, throttle: Throttle) {
    this.#frame = frame
    this.#contexts = contexts
    this.#throttle = throttle
    const isHidden = () => this.isHidden
    frame.patch(frame.document, {
      hasFocus: () => this.#hasFocus,
      get hidden() {
        return isHidden()
      },
      get visibilityState() {
        return isHidden() ? 'hidden' : 'visible'
      },
    })
  }

  send(record: BrowserRecord): void {
    this.#queue.push(record)
  }

  async deliver(): Promise<void> {
    for (const record of this.#queue.splice(0)) {
      if (record.type === 'resize') await this.#resize(record.width, record.height)
      else if (record.change === 'loseContext') await this.#loseContexts()
      else if (record.change === 'restoreContext') await this.#restoreContexts()
      else if (record.change === 'freeze' || record.change === 'thaw') this.isFrozen = record.change === 'freeze'
      else {
        if (record.change === 'show') this.#setHidden(false)
        this.#setFocus(record.change === 'focus' || record.change === 'show')
        if (record.change === 'hide') this.#setHidden(true)
      }
    }
  }

  async #resize(width: number, height: number) {
    Object.assign(this.#frame.options.viewport, { width, height })
    await this.#frame.node.resize(width, height)
    await realFrame()
    await realFrame()
  }

  #setFocus(hasFocus: boolean) {
    const { window, document } = this.#frame
    if (this.#hasFocus === hasFocus) return
    this.#hasFocus = hasFocus
    if (!hasFocus) document.exitPointerLock()
    window.dispatchEvent(new window.FocusEvent(hasFocus ? 'focus' : 'blur'))
  }

  #setHidden(isHidden: boolean) {
    const { window, document } = this.#frame
    if (this.isHidden === isHidden) return
    this.isHidden = isHidden
    if (isHidden) this.#throttle.begin()
    else this.#throttle.end()
    document.dispatchEvent(new window.Event('visibilitychange', { bubbles: true }))
  }

  async #loseContexts() {
    for (const gl of this.#contexts.all) {
      const extension = gl.getExtension('WEBGL_lose_context')
      if (!extension) continue
      const lost = eventOn(gl.canvas, 'webglcontextlost')
      extension.loseContext()
      if ((await lost).defaultPrevented) this.#lost.set(gl, extension)
    }
  }

  async #restoreContexts() {
    for (const [gl, extension] of this.#lost) {
      const restored = eventOn(gl.canvas, 'webglcontextrestored')
      extension.restoreContext()
      await patiently(this.#frame.node, restored, RESTORE_MS)
    }
    this.#lost.clear()
  }
}

const RESTORE_MS = 10_000
