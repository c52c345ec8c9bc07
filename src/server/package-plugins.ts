import { slashed } from './files.ts'
import { packageNameOf } from './manifests.ts'
import type { Site } from './site.ts'

/** Such as `store.svelte.js`. The second ending of a finished build says only which build it is. */
const SOURCE_OF_A_KIND =
  /\.(?!(?:min|module|modern|mjs|cjs|es\w*|umd|core|browser|bundle|dev\w*|prod\w*|webgpu|nodes|tsl)\.)[a-z]+\.m?js$/

/**
 * Whether a package's module is one that the config's plugins compile under `vite dev`: it is kept from the optimizer,
 * or is source that a framework's plugin compiles there. Any other they would see only as a part of a bundle.
 */
export async function needsPlugins({ context }: Site, file: string): Promise<boolean> {
  if (!context.settings.plugins?.length) return false
  if (SOURCE_OF_A_KIND.test(file)) return true
  const { config } = (await context.server()).vite.environments.client
  const inner = slashed(file).replace(/^.*\/node_modules\//, '')
  return config.optimizeDeps.exclude?.some((excluded) => packageNameOf(excluded) === packageNameOf(inner)) ?? false
}
