import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { buildIfStale } from './scripts/build-if-stale.js'
import { playthroughs } from './src/plugin/index.ts'

const inRepo = (path: string) => fileURLToPath(new URL(path, import.meta.url))

// The examples are played by the built package, as a user's game is. The scripts test that too, since it loads and plays much
// faster. A bare `vitest` tests the source.
const playsExamples = process.argv.slice(2).some((arg) => /^(--project=)?playthrough(-local)?$/.test(arg))
if (playsExamples) buildIfStale(inRepo('.'))
const testsBundle = playsExamples || Boolean(process.env.TEST_BUNDLE)
const entry = (name: string) => inRepo(testsBundle ? `dist/${name}.js` : `src/${name}.ts`)

// Most games here live for a moment, so optimising them later saves a sixth of the time. Only Node 20 has the first flag.
const SHORT_GAMES = ['--interrupt-budget=600000', '--min-semi-space-size=32', '--max-semi-space-size=64']

// These are slow, or need Chromium or the registry, so each runs only when it is named.
const apart = ['tests/acceptance', 'tests/browser', 'tests/package'].filter(
  (dir) => !process.argv.some((arg) => arg.includes(dir)),
)

export default defineConfig({
  plugins: [playthroughs()],
  resolve: {
    alias: [
      { find: /^vitest-playthrough$/, replacement: entry('index') },
      { find: /^vitest-playthrough\/(plugin|audits)$/, replacement: entry('$1/index') },
    ],
  },
  test: {
    include: ['tests/**/*.test.ts'],
    // The trials are a project of their own, which tests/acceptance runs.
    exclude: ['**/node_modules/**', 'tests/trials/**', ...apart.map((dir) => `${dir}/**`)],
    // Node loads the bundle itself, as it does in a user's project.
    server: { deps: { external: [/\/dist\/(\w+\/)?index\.js$/] } },
    // Vitest would leave one core idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    execArgv: testsBundle && process.version.startsWith('v20.') ? SHORT_GAMES : [],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
