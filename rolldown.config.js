import { readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import manifest from './package.json' with { type: 'json' }

/** What is not bundled. happy-dom is, and is a dependency only because the declarations name its types. */
const INSTALLED = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).filter(
  (name) => name !== 'happy-dom',
)

/** Writes the licence of each package whose code is in the bundle. */
const licences = {
  name: 'licences',
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? [])
    const folders = new Set(ids.flatMap((id) => /^.*node_modules[\\/](@.+?[\\/])?[^\\/]+/.exec(id)?.[0] ?? []))
    const notices = [...folders].sort().map((folder) => {
      const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
      if (!file) this.error(`${name} has no licence file to ship. List it in "dependencies", which are not bundled.`)
      return `## ${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`
    })
    this.emitFile({ type: 'asset', fileName: 'LICENSES.md', source: ['# Bundled packages\n', ...notices].join('\n') })
  },
}

// Node takes longer to find and link a thousand small modules than to run them, and does so again for each test file.
export default {
  // The source finds dist/ and the workers from `import.meta.url`, so every shared chunk is one folder deep.
  input: Object.fromEntries(
    ['index', 'plugin/index', 'audits/index', 'cli/main', 'cli/worker', 'sweep/worker'].map((name) => [
      name,
      `src/${name}.ts`,
    ]),
  ),
  platform: 'node',
  external: (id) => isBuiltin(id) || INSTALLED.some((name) => id === name || id.startsWith(`${name}/`)),
  plugins: [licences],
  output: {
    dir: 'dist',
    cleanDir: true,
    chunkFileNames: 'chunks/[name].js',
    // A game can read the names of the DOM's classes.
    keepNames: true,
    minifyInternalExports: false,
    comments: { legal: true, annotation: false, jsdoc: false },
  },
}
