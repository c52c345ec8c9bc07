import { isAbsolute, relative } from 'node:path'
import { observePages } from '../server/connection.ts'
import { slashed } from '../server/files.ts'
import { show } from '../text/wording.ts'
import { currentMocks, currentTestFile } from './vitest-internals.ts'

const PACKAGE_NAME = /^(?:.*\/)?node_modules\/((?:@[^/]+\/)?[^/]+)/

/** What the page has loaded by itself. The modules of a `start` game are Vitest's, and are not among these. */
const loaded = { files: new Set<string>(), packages: new Set<string>() }

/** Call this before each boot. */
export function watchPageScripts(): void {
  loaded.files.clear()
  loaded.packages.clear()
  observePages({
    testFile: currentTestFile,
    onScript(file, kind) {
      loaded.files.add(file)
      // Vitest and a browser may take different files of one package, so its name counts too.
      const name = PACKAGE_NAME.exec(file)?.[1]
      if (name && kind === 'module') loaded.packages.add(name)
    },
  })
}

/** Throws if the page has loaded a script that the test believes to be mocked. */
export async function refuseIgnoredMocks(root: string): Promise<void> {
  for (const { raw, id } of await currentMocks()) {
    const file = isAbsolute(id) ? slashed(relative(root, id.replace(/\?.*/s, ''))) : id
    if (!loaded.files.has(file) && !loaded.packages.has(raw)) continue
    throw new Error(
      `vi.mock(${show(raw)}) has no effect on the game: the page loads ${show(loaded.files.has(file) ? file : raw)} ` +
        'itself, as a browser does, and got the real one. Remove the mock, or call vi.unmock if a setup file makes it. ' +
        'To replace what the page loads, use `routes` in the definition, or `resolve.alias` in the Vitest config.',
    )
  }
}
