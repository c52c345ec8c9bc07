import { expect, onTestFinished, test, vi } from 'vitest'
import { boot } from 'vitest-playthrough'
import { makeSite, modulePage } from '../site/sites.ts'

async function play(files, definition = {}) {
  await (await makeSite(files).open(definition)).tick(5)
}
const withGame = (code: string) => ({ 'index.html': '<script src="game.js"></script>', 'game.js': code })
const withWorker = (code: string, more = '') => ({
  ...withGame(`var w = new Worker('w.js'); w.postMessage(1); ${more}`),
  'w.js': code,
})

test('console.error fails the run with its text, the line that threw, and the way to allow it', async () => {
  const files = withGame(`try {\n  null.brain\n} catch (error) {\n  console.error('No %s:', 'luck', error)\n}`)
  await expect(play(files)).rejects.toThrow(
    /console\.error: No luck: TypeError: .*brain.*\n.*game\.js:2:.*\n.*`allowErrors`/,
  )
})

test.for([
  [withGame(`\nconsole.assert(1 > 2, 'order')`), /console\.assert: Assertion failed: order\n.*game\.js:2/],
  [withGame(`Promise.reject(new Error('late')).catch(console.error)`), /console\.error: Error: late/],
  [withGame(`console.error(new Event('lost'), document.head)`), /: \[object Event\] \[object HTMLHeadElement\]\n/],
  [withGame(`console.error('a\\n\\x1b[2Jb')`), /: a\\n\\u001b\[2Jb\n/],
  [withWorker(`\nonmessage = () => console.error('no sky')`), /console\.error: no sky\n.*w\.js:2/],
  [withWorker(`onmessage = async () => null.cloud`), /cloud.*\n.*w\.js:1/],
  [withWorker(`onmessage = () => null.cloud`, 'w.onerror = (event) => event.preventDefault()'), /in a worker.*cloud/],
])('a reported error fails the run (%#)', async ([files, said]) => {
  await expect(play(files)).rejects.toThrow(said)
})

test('a warning, an assertion that holds and an allowed error fail nothing', async () => {
  const files = withGame(`console.warn('old'); console.assert(true); console.error('Audio:\\n', new Error('muted'))`)
  await expect(play(files, { allowErrors: ['muted'] })).resolves.toBeUndefined()
})

function silenceConsole() {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => spy.mockRestore())
  return spy
}

test("a game that `start` mounts reports on the test's console, and the test's own errors are not the game's", async () => {
  const printed = silenceConsole()
  const start = () => void setTimeout(() => console.error('from the game'), 100)
  const { game } = await boot({ start, ready: () => true })
  console.error('from the test')
  await game.tickUntil(() => (console.error('from a predicate'), game.frame > 2))
  await expect(game.tick('1s')).rejects.toThrow('console.error: from the game')
  expect(printed).toHaveBeenLastCalledWith('from the game')
  await game.close()
  expect(console.error).toBe(printed)
  await expect(boot({ start: () => console.error('at the start'), ready: () => true })).rejects.toThrow('at the start')
})

test("with a page, nothing on the test's console is the game's", async () => {
  silenceConsole()
  const routes = { '/scores': () => (console.error('from a route'), new Response('')) }
  await expect(play(withGame(`fetch('/scores')`), { routes })).resolves.toBeUndefined()
})

test('React knows every element of HTML here, as it does in a browser', async () => {
  const tags = `abbr address article aside audio b bdi bdo big blockquote br button canvas center cite code data datalist dd
    del details dfn dialog dl dt em fieldset figcaption figure font footer form h1 header hgroup hr i img input ins kbd label
    legend li main map mark marquee menu meter nav nobr ol output p picture pre progress q rp rt ruby s samp search section
    select slot small span strike strong sub summary sup table textarea time tt u ul var video wbr`
  const page = modulePage(
    `import { createElement } from 'react'
    import { createRoot } from 'react-dom/client'
    const tags = ${JSON.stringify(tags.split(/\s+/))}
    createRoot(document.querySelector('div')).render(tags.map((tag) => createElement(tag, { key: tag })))`,
    '<div></div>',
  )
  const game = await makeSite({ 'index.html': page }).open()
  await game.tickUntil(() => game.document.querySelector('wbr'))
  expect(game.document.querySelector('div').children).toHaveLength(tags.split(/\s+/).length)
})
