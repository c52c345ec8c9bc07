import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { expect } from 'vitest'
import { makeProject, REPO, shared } from '../vitest-run.ts'

const GRAVEL = PNG.sync.write(Object.assign(new PNG({ width: 4, height: 4 }), { data: Buffer.alloc(64, 200) }))

export async function play({ script = `visit('fair')`, args = [], env = {} } = {}) {
  const project = makeProject({
    copy: { '.': 'tests/synthetic/determinism/fair' },
    files: {
      'gravel.png': GRAVEL,
      'bell.glb': readFileSync(join(REPO, 'examples/room/assets/bell.glb')),
      'playthroughs/fair.playthrough.js': `import { fair, visit } from '../visit.js'\n${script}`,
    },
  })
  const { code, output } = await project.vitest(['--project', 'playthrough', ...args], { TZ: 'UTC', ...env })
  expect(code, output).toBe(0)
  const read = (file) => readFileSync(join(project.root, file), 'utf8')
  return { ...JSON.parse(read('fair.json')), read, root: project.root }
}

/** The hash after each beat when the fair is played alone, on a machine left as it is. */
export const alone = shared(async () => (await play()).hashes)
