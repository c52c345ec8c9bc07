import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'
import { installSpeech } from './speech.ts'
import { AudioBuffer } from './buffer.ts'
import { defineContexts } from './contexts.ts'
import { installMediaElements } from './elements.ts'
import { defineNodes } from './nodes.ts'
import { AudioParam } from './param.ts'
import { defineWorkletNode, equipAnalyser } from './processing.ts'

/** Web Audio and media elements, on game time. */
export function installAudio(tab: Tab, network: Network): void {
  const nodes = defineNodes(tab)
  equipAnalyser(tab, nodes.AnalyserNode)
  const classes = {
    ...nodes,
    ...defineContexts(tab, network, nodes),
    AudioWorkletNode: defineWorkletNode(tab, nodes.AudioNode),
    AudioBuffer,
    AudioParam,
  }
  for (const [value, { prototype }] of Object.entries<Function>(classes)) {
    Object.defineProperty(prototype, Symbol.toStringTag, { value, configurable: true })
  }
  tab.realm.expose(classes)
  installMediaElements(tab, network)
  installSpeech(tab)
}
