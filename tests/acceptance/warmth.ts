import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { configWith, makeProject } from '../synthetic/vitest-run.ts'
import { SWEEP } from '../synthetic/sweep/mine.ts'

/** Tells of each run whose window has played before. Under FRESH, it closes a built-in, which no realm recovers from. */
const SETUP = `import { afterEach } from 'vitest'
const windows = (process.windows ??= new WeakSet())
let hasBooted = false
afterEach(() => {
  if (hasBooted) return
  hasBooted = true
  if (windows.has(window)) process.stdout.write('warm ' + location.pathname + '\\n')
  windows.add(window)
  if (process.env.FRESH) Object.preventExtensions(window.Reflect)
})`

/** A project that can be swept as usual, and with a fresh realm for each run. */
export function warmthProject({ dir = 'playthroughs', files = {}, copy = {} }) {
  const config = configWith(`{ dir: '${dir}', setupFiles: ['warmth.js'] }`)
  const project = makeProject({ copy, files: { ...files, 'vitest.config.ts': config, 'warmth.js': SETUP } })

  async function sweep(realms: 'warm' | 'fresh', args: string[]) {
    const file = join(project.root, `${realms}.json`)
    const command = [...SWEEP, '--workers', '1', '--json', file, ...args]
    const { output } = await project.run(process.execPath, command, realms === 'fresh' ? { FRESH: '1' } : {})
    const { runs } = JSON.parse(readFileSync(file, 'utf8'))
    return {
      output,
      runs: runs.map(({ playthrough, seed, state, hash, failure }) => ({
        playthrough,
        seed,
        state,
        hash,
        reason: failure?.reason,
      })),
      /** The page of each run that was played in a warm realm. */
      warmPages: [...output.matchAll(/warm (\/\S+)/g)].map(([, page]) => page),
    }
  }

  return {
    sweep,
    async sweepBothWays(args: string[]) {
      const [warm, fresh] = await Promise.all([sweep('warm', args), sweep('fresh', args)])
      return { warm, fresh }
    },
  }
}
