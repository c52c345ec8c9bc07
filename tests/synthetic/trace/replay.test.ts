import { expect, test } from 'vitest'
import { BY_DEFAULT, picturesIn, PLAY, yardProject } from './yard.ts'

async function traces(script, env = {}) {
  const project = yardProject(script)
  const result = await project.vitest([...PLAY, '--update'], { ...BY_DEFAULT, ...env })
  const failed = result.tests.filter(({ status }) => status === 'failed')
  return { ...project, ...result, failed, pages: failed.map(({ meta }) => project.read(meta.trace.page)) }
}

test('Vitest keeps nothing of a replay, and a soft assertion or a hook gets a trace too', async () => {
  const { failed, pages, output, read } = await traces(`
    playthrough('soft', yard, ({ beat }) => {
      beat('notes', async ({ game }) => {
        console.log('once', 'only')
        expect('first').toMatchSnapshot()
        await game.tick('1s')
      })
      beat('doubts', async ({ game }) => {
        expect('second').toMatchSnapshot()
        expect.soft('soft').toBe('hard')
        try { await game.tick('1s') } finally { tally('over') }
      })
    })
    describe('hooked', () => {
      afterEach(({ task }) => expect(task.name, 'the hook').toBe('boots'))
      playthrough('hook', yard, ({ beat }) => beat('rests', wait('1s')))
    })`)
  expect(failed.map(({ title }) => title)).toEqual(['doubts', 'rests'])
  expect(failed[0].message.match(/expected 'soft' to be/g)).toHaveLength(1)
  expect(output.match(/once only/g)).toHaveLength(1)
  expect(read('tally.txt')).toBe('over\n')
  expect(read('playthroughs/__snapshots__/yard.playthrough.js.snap').match(/^exports.*/gm)).toEqual([
    'exports[`soft > doubts 1`] = `"second"`;',
    'exports[`soft > notes 1`] = `"first"`;',
  ])
  expect(pages[0]).toContain('expected &#39;soft&#39; to be')
  expect(pages[1]).toContain('the hook: expected')
  for (const page of pages) {
    expect(picturesIn(page).length).toBeGreaterThan(5)
    expect(page).not.toContain('role="note"')
  }
})

test('a replay that goes differently is cut short, and the true failure is shown', async () => {
  const { failed, pages } = await traces(`
    const ways = {
      throws: () => { throw new Error('second time') },
      draws: () => Math.random(),
      moves: (game) => game.camera.position.x++,
    }
    for (const [name, differ] of Object.entries(ways)) {
      let played = 0
      playthrough(name, yard, ({ beat }) => {
        beat('rests', wait('2s'))
        beat('fails', async ({ game }) => {
          if (played++) differ(game)
          await game.tick('2s')
          throw new Error('the true failure')
        })
      })
    }`)
  expect(pages).toHaveLength(3)
  for (const [index, page] of pages.entries()) {
    const { message, meta } = failed[index]
    expect(message).toMatch(/^Error: the true failure/)
    expect(page).toContain('<pre>the true failure</pre>')
    expect(page).toContain('the run went differently after 2 s')
    const pictures = picturesIn(page)
    expect(pictures.length).toBeGreaterThan(2)
    expect(pictures.filter((tick) => tick > meta.beat.from * 60)).toEqual([Math.round(meta.beat.to * 60)])
  }
})

test('what cannot be drawn is named, and the rest is there', async () => {
  const { failed, pages } = await traces(`
    playthrough('no page', { page: 'nowhere.html' }, ({ beat }) => beat('rests', wait(1)))
    playthrough('never ready', { ...yard, ready: ({ time }) => { if (time > 1) throw new Error('not ready') } },
      ({ beat }) => beat('rests', wait(1)))
    playthrough('lost', yard, ({ beat }) => beat('divides', async ({ game }) => {
      await game.tick('1s')
      game.camera.position.x = NaN
      await game.tick(1)
    }))
    playthrough('closed', yard, ({ beat }) => beat('closes', async ({ game }) => {
      await game.tick('1s')
      await game.close()
      throw new Error('too late')
    }))`)
  expect(failed.map(({ title }) => title)).toEqual(['boots', 'boots', 'divides', 'closes'])
  expect(pages[0]).toMatch(/<pre>[^<]*nowhere\.html[^]*Nothing was drawn/)
  expect(pages[1]).toMatch(/<pre>[^<]*not ready[^]*<svg/)
  expect(pages[2]).toMatch(/<pre>[^<]*not finite[^]*A picture could not be drawn[^]*<svg/)
  expect(pages[3]).toMatch(/<pre>too late[^]*a beat had closed the game/)
  for (const page of pages.slice(1)) expect(picturesIn(page).length).toBeGreaterThan(5)
})

test('an aim that fails has its target and what hides it on the map', async () => {
  const { pages } = await traces(`playthrough('a look', yard, ({ beat }) => beat('looks', async ({ game, player }) => {
    await player.click('#play')
    await game.aim('statue')
  }))`)
  expect(pages[0]).toMatch(/class="plan"[^>]*\d">\s*<g class="target"/)
  expect(pages[0]).toMatch(/class="blocker"[^>]*\d" transform.*\s*.*>&#34;pen&#34;<\/text>/)
})

test('a hang is waited for once', async () => {
  const script = `playthrough('stuck', yard, ({ beat }) => beat('waits', async ({ game }) => {
    await game.tick('1s')
    await new Promise(() => tally('hangs'))
  }))`
  const { failed, pages, read } = await traces(script, { PLAYTHROUGH_BACKSTOP: '5' })
  expect(failed[0].message).toContain('never settles')
  expect(read('tally.txt')).toBe('hangs\n')
  expect(picturesIn(pages[0]).length).toBeGreaterThan(5)
})
