import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'

/** Web Audio and media elements, on game time. */
export function installAudio(_tab: Tab, _network: Network): void {}
