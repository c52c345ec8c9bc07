import { notModelled } from '../not-modelled.ts'
import type { Tab } from '../tab.ts'
import type { Renderer } from './three.ts'

export type Reader = Pick<Tab, 'options' | 'faults'>

/**
 * The game asks what the GPU drew or computed. This throws, unless its definition accepts zeros. A library's trial of
 * the GPU is answered by the error, so it is no fault to catch that one.
 */
export function readBack({ options, faults }: Reader, api: string, { isTrial = false } = {}): void {
  if (options.readPixels === 'blank') return
  const message =
    `${api} reads back from the GPU, and nothing is drawn or computed there in a playthrough. ` +
    'GPU picking and GPU simulation are not modelled. `npx playthrough replay` plays them in real Chromium.'
  if (isTrial) throw new Error(message)
  throw notModelled(faults, new Error(message), 'readPixels')
}

/** Fills an array with zeros. In its place a game may pass an offset into a buffer on the GPU. */
export function blank<T>(into: T): T {
  if (ArrayBuffer.isView(into)) new Uint8Array(into.buffer, into.byteOffset, into.byteLength).fill(0)
  return into
}

/** The array that a `WebGPURenderer` gives for each of three's texture types. The usual one is of bytes. */
const ARRAYS: Record<number, 'Int32Array' | 'Uint32Array' | 'Float32Array' | 'Uint16Array'> = {
  1013: 'Int32Array',
  1014: 'Uint32Array',
  1015: 'Float32Array',
  1016: 'Uint16Array',
}

export function replaceReadBacks(renderer: Renderer, tab: Tab): void {
  const { window } = tab
  // Both take a render target, x, y, a width and a height. The first then takes the array to fill.
  const fillPixels = (...args: any[]) => blank(args[5])
  const makePixels = (...args: any[]) => new window[ARRAYS[args[0].texture.type] ?? 'Uint8Array'](args[3] * args[4] * 4)
  const blanks: Record<string, (...args: any[]) => unknown> = {
    readRenderTargetPixels: (...args) => void fillPixels(...args),
    readRenderTargetPixelsAsync: renderer.isWebGPURenderer ? makePixels : fillPixels,
    getArrayBufferAsync: (attribute) => new window.ArrayBuffer(attribute.array.byteLength),
  }
  for (const [name, giveBlank] of Object.entries(blanks).filter(([one]) => one in renderer)) {
    const read = (...args: unknown[]) => {
      readBack(tab, `renderer.${name}`)
      return giveBlank(...args)
    }
    renderer[name] = name.endsWith('Async') ? async (...args: unknown[]) => read(...args) : read
  }
}
