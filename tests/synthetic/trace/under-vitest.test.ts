import { expect, test } from 'vitest'
import { shared } from '../vitest-run.ts'
import { BY_DEFAULT, picturesIn, PLAY, yardProject } from './yard.ts'

const SCRIPT = `
playthrough('soft', { ...yard, handle: () => console.log('booted', 'loudly') }, ({ beat }) => {
  beat('notes', async (play) => {
    console.log('once', 'only')
    tally('notes')
    expect('first').toMatchSnapshot()
    await stroll('1s')(play)
  })
  beat('doubts', async ({ game }) => {
    expect('second').toMatchSnapshot()
    expect.soft('soft').toBe('hard')
    try { await game.tick('1s') } finally { tally('over') }
  })
})
describe('hooked', () => {
  afterEach(({ task }) => {
    tally('hook')
    expect(task.name, 'the hook').toBe('boots')
  })
  playthrough('hook', yard, ({ beat }) => beat('rests', stroll('1s')))
})
playthrough('both', yard, ({ beat }) => beat('doubts and throws', () => {
  expect.soft(1, 'the doubt').toBe(2)
  throw new Error('the true failure')
}))
playthrough('no page', { page: 'nowhere.html' }, ({ beat }) => beat('waits', wait(1)))
playthrough('a look', yard, ({ beat }) => beat('looks', async ({ game, player }) => {
  await player.click('#play')
  await game.aim('statue')
}))`

const played = shared(async () => {
  const { vitest, read } = yardProject(SCRIPT)
  const { tests, output } = await vitest([...PLAY, '--update'], BY_DEFAULT)
  const failed = tests.filter(({ status }) => status === 'failed')
  const pages = Object.fromEntries(failed.map(({ suite, meta }) => [suite, read(meta.trace.page)]))
  const snapshots = read('playthroughs/__snapshots__/yard.playthrough.js.snap')
  return { failed, pages, output, snapshots, tally: read('tally.txt') }
})

test('no beat and no hook of Vitest runs again for a trace, and a replay is silent', async () => {
  const { failed, output, snapshots, tally } = await played()
  expect(failed.map(({ title }) => title)).toEqual(['doubts', 'rests', 'doubts and throws', 'boots', 'looks'])
  expect(failed[0].message.match(/expected 'soft' to be/g)).toHaveLength(1)
  expect(output.match(/once only|booted loudly/g)).toEqual(['booted loudly', 'once only'])
  expect(tally).toBe('notes\nover\nhook\nhook\n')
  expect(snapshots.match(/^exports.*/gm)).toEqual([
    'exports[`soft > doubts 1`] = `"second"`;',
    'exports[`soft > notes 1`] = `"first"`;',
  ])
})

test('a soft assertion or a hook gets a trace too', async () => {
  const { pages } = await played()
  expect(pages.soft).toContain('expected &#39;soft&#39; to be')
  expect(pages.hook).toContain('the hook: expected')
  for (const page of [pages.soft, pages.hook]) {
    expect(picturesIn(page).length).toBeGreaterThan(5)
    expect(page).not.toContain('role="note"')
  }
})

test("a beat's own failure leads, and Vitest's other errors follow it, each once", async () => {
  const { pages } = await played()
  expect(pages.both).toContain('<pre>the true failure</pre>')
  const [, whole] = /<details>.*?<pre>([^<]*)/.exec(pages.both)
  expect(whole.match(/the true failure|the doubt/g)).toEqual(['the true failure', 'the doubt'])
})

test('a boot that finds no page has a trace that says so', async () => {
  expect((await played()).pages['no page']).toMatch(/<pre>[^<]*nowhere\.html[^]*Nothing was drawn/)
})

test('an aim that fails has its target and what hides it on the map', async () => {
  const page = (await played()).pages['a look']
  expect(page).toMatch(/class="plan"[^>]*\d">\s*<g class="target"/)
  expect(page).toMatch(/class="blocker"[^>]*\d" transform.*\s*.*>&#34;pen&#34;<\/text>/)
})
