import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SEEDS } from '../synthetic/actions/adventure-seeds.ts'
import { makeProject, REPO } from '../synthetic/vitest-run.ts'

const read = (path: string) => readFileSync(join(REPO, path), 'utf8')

test(
  'a copy in Italian is played to its end, on both branches and at each frame rate',
  { timeout: 300_000 },
  async () => {
    const project = makeProject({
      copy: { 'content/it': 'examples/adventure' },
      files: {
        'content/it/index.html': read('examples/adventure/index.html').replace('<html lang="en">', '<html lang="it">'),
        'playthroughs/adventure.game.ts': read('playthroughs/adventure.game.ts'),
        'playthroughs/adventure.script.ts': read('playthroughs/adventure.script.ts'),
        'playthroughs/copy.playthrough.ts': `
        import { playthrough } from 'vitest-playthrough'
        import { adventure } from './adventure.game.ts'
        import { seeTheComet } from './adventure.script.ts'
        for (const [i, seed] of ${JSON.stringify(SEEDS)}.entries()) {
          const fps = [144, 60, 30][i]
          playthrough('seed ' + seed, { ...adventure, page: 'index.html', content: { dir: 'content' }, seed, fps }, (script) => {
            script.always('is in Italian', ({ game }) => game.text('#save') === 'Salva')
            seeTheComet(script)
          })
        }`,
      },
    })
    const { code, tests } = await project.vitest(['--project', 'playthrough'])
    expect(tests.filter(({ status }) => status !== 'passed')).toEqual([])
    expect(tests.filter(({ title }) => title === 'sees the comet')).toHaveLength(3)
    expect(code).toBe(0)
  },
)
