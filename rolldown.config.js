import { readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { isAbsolute, join, resolve } from 'node:path'
import { brotliCompressSync, constants } from 'node:zlib'
import { dts } from 'rolldown-plugin-dts'
import manifest from './package.json' with { type: 'json' }
import { cacheChunks, CODE_CACHE } from './scripts/cache-chunks.js'
import { shipCoreJs } from './scripts/ship-core-js.js'
import { shipGlslCompiler } from './scripts/ship-glsl-compiler.js'

/** What is not bundled. */
const INSTALLED = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })
const external = (id) => isBuiltin(id) || INSTALLED.some((name) => id === name || id.startsWith(`${name}/`))

const PUBLIC_ENTRIES = ['index', 'plugin/index', 'audits/index']

const bundledIds = []

/** Writes the licence of each package whose code is in this bundle or an earlier one. */
const licences = {
  name: 'licences',
  generateBundle(_, bundle) {
    bundledIds.push(...Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? []))
    const folders = new Set(bundledIds.flatMap((id) => /^.*node_modules[\\/](@.+?[\\/])?[^\\/]+/.exec(id)?.[0] ?? []))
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

const UNUSED_BY_DOM = /^(ws|https?|child_process)$/

/** No page reaches happy-dom's own network, and these take long to load. */
const withoutDomNetwork = {
  name: 'without-dom-network',
  resolveId: {
    filter: { id: UNUSED_BY_DOM },
    handler: (_, importer) => (importer.includes('happy-dom') ? '\0nothing' : undefined),
  },
  load: { filter: { id: /^\0nothing$/ }, handler: () => 'export default {}' },
}

/** A page is on localhost, so no cookie's domain is looked up among these ten thousand. */
const withoutPublicSuffixes = {
  name: 'without-public-suffixes',
  load: {
    filter: { id: /happy-dom[\\/].*[\\/]PublicSuffixList\.js$/ },
    handler: () => 'export default { exact: new Set(), wildcard: new Set(), exception: new Set() }',
  },
}

/** Without these, each lazy import would split another chunk off what every worker loads. The audits need only `world`. */
const CHUNKS = [
  { name: 'cache', test: /src[\\/]cache[\\/]/ },
  { name: 'world', test: /src[\\/](world|three|text)[\\/]/ },
  { name: 'play', test: /src[\\/](page|drivers|actions|health|disturb|session|beats)[\\/]/ },
].map((group, at, all) => ({ ...group, tags: ['$initial'], priority: all.length - at }))

const sourcesOf = (names) => Object.fromEntries(names.map((name) => [name, `src/${name}.ts`]))

const output = {
  dir: 'dist',
  // A game can read the names of the DOM's classes.
  keepNames: true,
  minifyInternalExports: false,
  comments: { legal: true, annotation: false, jsdoc: false },
}

// Node takes longer to find and link many small modules than to run them, and does so again for each test file. So the two
// kinds of process are bundled apart. The source finds dist/ from `import.meta.url`, so every chunk is one folder deep.
const main = {
  input: sourcesOf(['plugin/index', 'cli/main']),
  platform: 'node',
  external,
  plugins: [nativeSha256, unmockedCallIds, licences],
  output: { ...output, cleanDir: true, chunkFileNames: 'main/[name].js' },
}

export const worker = {
  input: {
    ...sourcesOf(['index', 'audits/index', 'cli/worker']),
    'plugin/sweep-worker': 'src/plugin/sweep/worker.ts',
    [CODE_CACHE]: 'src/cache/code.ts',
  },
  platform: 'node',
  external: (id, importer) => external(id) && !(importer?.includes('happy-dom') && UNUSED_BY_DOM.test(id)),
  plugins: [
    nativeSha256,
    unmockedCallIds,
    withoutDomNetwork,
    withoutPublicSuffixes,
    licences,
    shipGlslCompiler,
    shipCoreJs,
    cacheChunks,
  ],
  output: { ...output, chunkFileNames: 'chunks/[name].js', codeSplitting: { groups: CHUNKS } },
}

const IN_PAGE = [
  [/\/drain\.ts$/, 'src/browser/portable/drain.ts'],
  [/^node:(console|crypto|querystring|timers\/promises|util)$/, 'src/browser/portable/node.ts'],
]

/** The parts of src/page that a real page shares use a little of Node. */
const withoutNode = {
  name: 'without-node',
  resolveId(id) {
    const standIn = IN_PAGE.find(([pattern]) => pattern.test(id))?.[1]
    if (id.startsWith('node:') && !standIn) this.error(`${id} is imported by code that runs in Chromium.`)
    return standIn && resolve(standIn)
  },
}

const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }

/** Node reads these files to serve them, and never runs them. */
const compressed = {
  name: 'compressed',
  generateBundle(_, bundle) {
    for (const [name, { type, code }] of Object.entries(bundle)) {
      if (type !== 'chunk') continue
      this.emitFile({ type: 'asset', fileName: `${name}.br`, source: brotliCompressSync(code, QUICKLY) })
      delete bundle[name]
    }
  },
}

// What `playthrough replay` runs in Chromium. It has a second copy of the beats and the actions, so it is made small.
const inChromium = {
  input: { 'browser/harness': 'src/plugin/replay/harness.ts', 'browser/encoder': 'src/browser/page/encoder.ts' },
  platform: 'browser',
  external: ['three', 'recast-navigation', 'seedrandom', 'vitest'],
  transform: { define: { 'process.env': '{}' } },
  plugins: [withoutNode, licences, compressed],
  output: {
    ...output,
    keepNames: false,
    minify: true,
    minifyInternalExports: true,
    chunkFileNames: 'browser/[name]-[hash].js',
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

export default [main, worker, inChromium, declarations]
