import type { GlClass } from '../gl/context.ts'
import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'

/** Images, bitmaps and the 2D canvas. */
export function installCanvas({ window, patch }: Tab, _network: Network): void {
  const contexts = new WeakMap<object, object>()
  patch(window.HTMLCanvasElement.prototype, {
    getContext(type: string, attributes?: Record<string, unknown>) {
      if (!type.includes('webgl')) return null
      const Context = window[type === 'webgl2' ? 'WebGL2RenderingContext' : 'WebGLRenderingContext'] as GlClass
      if (!contexts.has(this)) contexts.set(this, new Context(this, attributes))
      return contexts.get(this) instanceof Context ? contexts.get(this) : null
    },
  })
}
