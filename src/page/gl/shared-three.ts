import * as three from 'three'
import type { Tab } from '../tab.ts'

// Which of these exist, and under which name, depends on the version.
const THREE: Record<string, any> = three
const CALLBACKS = ['onStart', 'onLoad', 'onProgress', 'onError']

/** Gives the function that puts an object's own members back as they are now. */
function remember(object: object): () => void {
  const before = Object.getOwnPropertyDescriptors(object)
  return () => {
    for (const name of Object.keys(object)) if (!(name in before)) Reflect.deleteProperty(object, name)
    Object.defineProperties(object, before)
  }
}

/** Its counts, handlers and URL modifier are in a closure, so it takes the methods of a new manager. */
function renewDefaultManager({ patch }: Tab) {
  const shared = THREE.DefaultLoadingManager
  const fresh = new THREE.LoadingManager()
  patch(shared, { ...fresh })
  for (const name of CALLBACKS) Object.defineProperty(fresh, name, { get: () => shared[name] })
}

/**
 * A game that is mounted by `start` uses the test's own copy of three, which is evaluated only once. What a game may
 * set in it is put back when the page closes. Object ids go on counting.
 */
export function isolateSharedThree(tab: Tab): void {
  const { Object3D, Texture, Cache, ColorManagement, ShaderChunk, AudioContext } = THREE
  const settings = [Object3D, Object3D.DEFAULT_UP ?? Object3D.DefaultUp, Texture, Cache, ColorManagement, ShaderChunk]
  for (const object of settings.filter(Boolean)) tab.onClose(remember(object))
  Cache.files = { ...Cache.files }
  renewDefaultManager(tab)
  tab.onClose(() => AudioContext.setContext(undefined))
}
