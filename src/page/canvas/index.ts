import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'

/** Images, bitmaps and the 2D canvas. */
export function installCanvas(_tab: Tab, _network: Network): void {}
