import type { Run } from '../../drivers/run.ts'
import { outsidePage } from '../../drivers/waits.ts'

export type Recast = typeof import('recast-navigation')

let loading: Promise<Recast> | undefined
let loaded: Recast | undefined

/** Loads the library and its WebAssembly, once for the process. It takes no game time. */
export async function loadRecast(run: Run): Promise<Recast> {
  loaded ??= await outsidePage(run, () => (loading ??= load()))
  return loaded
}

async function load() {
  const recast = await import('recast-navigation')
  await recast.init()
  return recast
}
