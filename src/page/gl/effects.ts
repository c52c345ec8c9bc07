import type { Renderer } from './three.ts'

interface Effect {
  enabled?: boolean
  render(renderer: Renderer, writeBuffer: object, readBuffer: object, deltaTime: number): void
}

/** Stands for the buffers that three hands from one effect to the next. */
const BUFFER = { texture: null, width: 1, height: 1 }

/**
 * The passes given to `renderer.setEffects` are run by three's own `render`, and not by ours. This gives a function that
 * runs each once, so that its shaders are checked. The run must be over by then.
 */
export function watchEffects(renderer: Renderer): () => void {
  const effects = new Set<Effect>()
  if ('setEffects' in renderer) {
    const setEffects = renderer.setEffects.bind(renderer)
    renderer.setEffects = (given?: Effect[]) => {
      setEffects(given)
      for (const effect of given ?? []) effects.add(effect)
    }
  }

  return () => {
    const { setRenderTarget, toneMapping } = renderer
    // three applies no tone mapping in a render target.
    Object.assign(renderer, { setRenderTarget() {}, toneMapping: 0 })
    for (const effect of effects) {
      try {
        if (effect.enabled !== false) effect.render(renderer, BUFFER, BUFFER, 0)
      } catch {
        // It needs more of a buffer than this one has.
      }
    }
    Object.assign(renderer, { setRenderTarget, toneMapping })
  }
}
