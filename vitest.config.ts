import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { playthroughs } from './src/plugin/index.ts'

const source = (path: string) => fileURLToPath(new URL(`src/${path}`, import.meta.url))

export default defineConfig({
  plugins: [playthroughs()],
  resolve: {
    alias: [
      { find: /^vitest-playthrough$/, replacement: source('index.ts') },
      { find: /^vitest-playthrough\/(plugin|audits)$/, replacement: source('$1/index.ts') },
    ],
  },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
})
