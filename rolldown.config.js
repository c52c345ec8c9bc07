import { readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { isAbsolute, join, resolve } from 'node:path'
import { dts } from 'rolldown-plugin-dts'
import manifest from './package.json' with { type: 'json' }
import { shipCoreJs } from './scripts/ship-core-js.js'
import { shipGlslCompiler } from './scripts/ship-glsl-compiler.js'

/** What is not bundled. */
const INSTALLED = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })
const external = (id) => isBuiltin(id) || INSTALLED.some((name) => id === name || id.startsWith(`${name}/`))

const PUBLIC_ENTRIES = ['index', 'plugin/index', 'audits/index']

/** Writes the licence of each package whose code is in the bundle. */
const licences = {
  name: 'licences',
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? [])
    const folders = new Set(ids.flatMap((id) => /^.*node_modules[\\/](@.+?[\\/])?[^\\/]+/.exec(id)?.[0] ?? []))
    const notices = [...folders].sort().map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
      if (!file) this.error(`${name} has no licence file to ship. List it in "dependencies", which are not bundled.`)
      // The Mozilla Public License asks that whoever gets the code be told where its source is.
      const source = `The source is the npm package \`${name}@${version}\`, under ${license}.`
      return `## ${name} ${version}\n\n${source}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`
    })
    this.emitFile({ type: 'asset', fileName: 'LICENSES.md', source: ['# Bundled packages\n', ...notices].join('\n') })
  },
}

/** The source of `src/world` runs in any page, and this bundle in Node only. */
const nativeSha256 = {
  name: 'native-sha256',
  resolveId: { filter: { id: /\/sha256\.ts$/ }, handler: () => resolve('src/session/node/native-sha256.ts') },
}

/** birpc names its calls by `Math.random`, which a user's setup file may have pinned to one value before we load. */
const unmockedCallIds = {
  name: 'unmocked-call-ids',
  transform: {
    filter: { id: /node_modules[\\/]birpc[\\/]/ },
    handler: (code) =>
      `import { randomInt } from 'node:crypto'\n${code.replace('Math.random.bind(Math)', '() => randomInt(2 ** 32) / 2 ** 32')}`,
  },
}

// Node takes longer to find and link a thousand small modules than to run them, and does so again for each test file.
const code = {
  // The source finds dist/ and the workers from `import.meta.url`, so every shared chunk is one folder deep.
  input: {
    ...Object.fromEntries([...PUBLIC_ENTRIES, 'cli/main', 'cli/worker'].map((name) => [name, `src/${name}.ts`])),
    'plugin/sweep-worker': 'src/plugin/sweep/worker.ts',
  },
  platform: 'node',
  external,
  plugins: [nativeSha256, unmockedCallIds, licences, shipGlslCompiler, shipCoreJs],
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

// `tsc` has written a declaration file for each module. Only the types that the public entries reach are kept.
const declarations = {
  input: Object.fromEntries(PUBLIC_ENTRIES.map((name) => [name, resolve(`.declarations/${name}.d.ts`)])),
  // No package's types are copied in, so one that leaks shows as an import, which tests/package refuses.
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  plugins: [dts({ dtsInput: true, tsconfig: false })],
  output: { dir: 'dist', chunkFileNames: 'chunks/[name].d.ts' },
}

export default [code, declarations]
