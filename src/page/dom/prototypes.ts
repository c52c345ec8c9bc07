import { Snapshot } from '../realm/snapshot.ts'
import type { Tab } from '../tab.ts'

/** The interfaces that games and their libraries are known to extend. */
const EXTENDED = [
  ['Node', 'Element', 'HTMLElement', 'HTMLCanvasElement', 'HTMLImageElement', 'HTMLMediaElement', 'HTMLInputElement'],
  ['HTMLDocument', 'NodeList', 'HTMLCollection', 'Event', 'MouseEvent', 'KeyboardEvent', 'Storage', 'Navigator'],
].flat()

/** happy-dom's prototypes are shared by every page, so what a game does to them is undone when it closes. */
export function guardPrototypes({ window, onClose }: Tab): void {
  const prototypes = new Set<object>()
  for (const name of EXTENDED) {
    for (let at = window[name].prototype; Object.getPrototypeOf(at); at = Object.getPrototypeOf(at)) prototypes.add(at)
  }
  const snapshot = new Snapshot([...prototypes], (object) => prototypes.has(object))
  onClose(() => snapshot.restore())
}
