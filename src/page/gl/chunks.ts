import type { Tab } from '../tab.ts'

/** Notices when a game changes the GLSL of three's own materials, in `ShaderChunk` or `ShaderLib`. */
export class Chunks {
  /** How many pieces of three's GLSL are not as three wrote them. */
  changed = 0
  readonly #onClose: Tab['onClose']
  readonly #watched = new WeakSet<object>()

  constructor({ onClose }: Tab) {
    this.#onClose = onClose
  }

  /** `three` is the exports of a copy that nothing has used yet. */
  watch({ ShaderChunk, ShaderLib }: Record<string, any>): void {
    if (!ShaderChunk || !ShaderLib || this.#watched.has(ShaderChunk)) return
    this.#watched.add(ShaderChunk)
    for (const table of [ShaderChunk, ...Object.values<object>(ShaderLib)]) {
      for (const [name, text] of Object.entries(table)) if (typeof text === 'string') this.#watchText(table, name, text)
    }
  }

  /** A setter costs nothing on a tick, as comparing the texts would. */
  #watchText(table: object, name: string, original: string) {
    let text = original
    const set = (next: string) => {
      this.changed += Number(next !== original) - Number(text !== original)
      text = next
    }
    Object.defineProperty(table, name, { get: () => text, set })
    this.#onClose(() => Object.defineProperty(table, name, { value: original, writable: true }))
  }
}
