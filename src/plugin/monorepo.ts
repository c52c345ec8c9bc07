import { relative } from 'node:path'
import { parseArgs } from 'node:util'
import type { ViteUserConfig } from 'vitest/config'
import { LOCAL, PLAYTHROUGH } from './projects.ts'
import { isLoadedAsProject } from './vitest-internals.ts'

/** On the global object, since each project's config may load a copy of this module of its own. */
const ROOT_HAS_PLUGIN = Symbol.for('vitest-playthrough:root-has-plugin')

/**
 * Only the root config can add a project named `playthrough`. Vitest would say no more than that none matched, and
 * stops before it shows its options to any plugin, so the command line is read here.
 */
export function refuseWithoutRootPlugin(config: ViteUserConfig): void {
  if (!isLoadedAsProject(config)) Reflect.set(globalThis, ROOT_HAS_PLUGIN, true)
  if (ROOT_HAS_PLUGIN in globalThis) return

  const options = { project: { type: 'string', short: 'p', multiple: true } } as const
  const { values } = parseArgs({ options, strict: false })
  const asked = values.project?.find((name) => name === PLAYTHROUGH || name === LOCAL)
  if (!asked) return
  const folder = relative('.', config.root ?? '.')
  throw new Error(
    `There is no project "${asked}", since playthroughs() is only in one of \`test.projects\`. ` +
      `Move it to the root config${folder ? `, or run Vitest in ${folder}` : ''}.`,
  )
}
