import { expect, test } from 'vitest'
import { samplesOf } from '../synthetic/samples.ts'
import { makeProject } from '../synthetic/vitest-run.ts'

test("the README's example and the tutorial's pass, and the README's goes red for each key that is dead", async () => {
  const [[, readme]] = samplesOf('README.md')
  const [, tutorial] = samplesOf('docs/tutorial.md').at(-1)
  const deaf = (key: string) =>
    readme
      .replace("'put out the fire'", `'without ${key}'`)
      .replace(
        'defineGame({',
        `defineGame({ handle: (game) => game.window.addEventListener('keydown', (event) => event.code === '${key}' && event.stopPropagation(), true),`,
      )
      .replaceAll('{ achieves:', "{ cap: '30s', achieves:")
  const { tests } = await makeProject({
    copy: { 'examples/room': 'examples/room' },
    files: {
      'playthroughs/readme.playthrough.ts': readme,
      'playthroughs/tutorial.playthrough.ts': tutorial.replace('index.html', 'examples/room/index.html'),
      'playthroughs/c.playthrough.ts': deaf('KeyC'),
      'playthroughs/v.playthrough.ts': deaf('KeyV'),
    },
  }).vitest(['--project', 'playthrough'])
  const named = (status: string) =>
    tests.filter((one) => one.status === status).map((one) => `${one.suite}: ${one.title}`)
  expect(named('failed').sort()).toEqual(['without KeyC: fills it', 'without KeyV: douses the fire'])
  expect(named('passed').filter((name) => name === 'put out the fire: douses the fire')).toHaveLength(2)
})
