import { expect, test } from 'vitest'
import { bothCoins, park, playDisturbed } from './play.ts'

const under = (name, game, beat = 'near') => playDisturbed(game, bothCoins, { name, beat })
const verdictOf = ({ failure, excuse, beats }) => failure?.message ?? excuse ?? beats.at(-1).name

test.for(['walk', 'skate', 'drift', 'hop', 'drive', 'click'])(
  'a healthy body that moves by %s passes a blur',
  async (move) => {
    expect(verdictOf(await under('blur', park(`move=${move}`)))).toBe('far')
  },
)

test.for(['move=walk', 'move=skate', 'move=drive', 'pause=veil', 'fence=0.8'])(
  'a key that sticks is found, with %s',
  async (query) => {
    const walk = ({ beat }) => beat('near', ({ game }) => game.keyboard.press('KeyW', { hold: '1s' }))
    const script = query.startsWith('fence') ? walk : bothCoins
    const { failure } = await playDisturbed(park(`fault=stuck&${query}`), script, { name: 'blur', beat: 'near' })
    expect(failure?.reason).toMatch(
      /^after the window lost focus in "near", the body kept (walking|moving) with no key held\n.*KeyW.*\n.*Usual cause: .*keyup/,
    )
    expect(failure.kind).toBe('stuck-key')
  },
)

test.for(['pause=veil', 'pause=button', 'pause=menu&menu', 'pause=countdown', 'pause=loop', 'pause=veil&move=click'])(
  'the player gets back into a game with %s',
  async (query) => expect(verdictOf(await under('hidden', park(query)))).toBe('far'),
)

test('`resume` is called for a game that has paused, whether or not it says so, and for no other', async () => {
  const calls = []
  for (const [name, query] of [
    ['blur', 'pause=key'],
    ['blur', 'pause=silent'],
    ['blur', ''],
    ['stall', 'pause=key'],
  ]) {
    const resume = ({ game }) => calls.push(`${name} ${query}`) && game.keyboard.press('KeyP')
    expect(verdictOf(await under(name, park(query, { resume })))).toBe('far')
  }
  expect(calls).toEqual(['blur pause=key', 'blur pause=silent'])
})

test("a click in `resume` needs no proof, and one that fails is the run's failure", async () => {
  const walk = ({ beat }) => beat('near', ({ player }) => player.walkTo('near'))
  const resumed = (selector) => park('pause=button', { resume: ({ player }) => player.click(selector, { cap: '1s' }) })
  expect(verdictOf(await playDisturbed(resumed('#corner'), walk, { name: 'blur', beat: 'near' }))).toBe('near')
  expect(verdictOf(await playDisturbed(resumed('#typo'), walk, { name: 'blur', beat: 'near' }))).toContain('#typo')
})

test('a screen that the game brings up by itself meanwhile is left to the walkthrough', async () => {
  const script = ({ beat }) => {
    beat('ends the level', ({ game }) => {
      const screen = '<div class="screen"><button id="next" onclick="this.parentNode.remove()">Continue</button></div>'
      game.window.setTimeout(() => game.document.body.insertAdjacentHTML('beforeend', screen), 800)
    })
    beat('goes on', { achieves: ({ game }) => game.text('#coins') === '1' }, async ({ player }) => {
      await player.click('#next', { cap: '2s' })
      await player.walkTo('near')
    })
  }
  expect(verdictOf(await playDisturbed(park(), script, { name: 'hidden', beat: 'ends the level' }))).toBe('goes on')
})

test('a pause that the player cannot end says to write `resume`', async () => {
  expect(verdictOf(await under('blur', park('pause=key')))).toMatch(/says that the game is paused.*`resume`/)
})

test('the time counts against no cap, and is not in game.time', async () => {
  const script = ({ beat }) =>
    beat('near', { cap: '4s' }, async ({ game, player }) => {
      await player.walkTo('near', { cap: '4s' })
      expect(game.time).toBeLessThan(4)
      expect(game.window.performance.now()).toBeGreaterThan(30_000)
    })
  const run = await playDisturbed(park(), script, { name: 'hidden', beat: 'near' })
  expect(verdictOf(run)).toBe('near')
  expect(run.time).toBeGreaterThan(30)
})

test('a failure that the pause alone brings about is undecided, and no finding', async () => {
  const run = await under('blur', park('limit=2.5'))
  expect(run).toMatchObject({ state: 'passed', failure: undefined, excuse: expect.stringContaining('is in time') })
})

test('a runner is not left to itself', async () => {
  const script = ({ beat }) =>
    beat('runs', async ({ game }) => {
      await game.tick(5)
      await game.keyboard.press('KeyD', { hold: '0.5s' })
    })
  const run = await playDisturbed(park('move=run'), script, { name: 'blur', beat: 'runs' })
  expect([verdictOf(run), run.time < 1.3]).toEqual(['runs', true])
})

test('a game that plays on behind a dead canvas fails a context loss', async () => {
  expect(verdictOf(await under('context-loss', park(), 'far'))).toBe('far')
  expect(verdictOf(await under('context-loss', park('fault=blind'), 'far'))).toMatch(
    /lost in "far", the game never drew/,
  )
})

test('pixels that are written into a walkthrough leave a resize undecided', async () => {
  const script = ({ beat }) => {
    beat('waits', ({ game }) => game.tick())
    beat('clicks', { achieves: ({ game }) => game.text('#coins') === '1', cap: '4s' }, ({ game }) => {
      game.mouse.moveTo(640, 320)
      return game.mouse.click()
    })
  }
  expect(verdictOf(await playDisturbed(park('move=click'), script, { name: 'resize', beat: 'waits' }))).toContain(
    'same pixels',
  )
})

test('a game that reads letters fails on a French keyboard, though the player could get by on S and D', async () => {
  expect(verdictOf(await playDisturbed(park(), bothCoins, { name: 'azerty' }))).toBe('far')
  expect(verdictOf(await playDisturbed(park('fault=letters'), bothCoins, { name: 'azerty' }))).toMatch(
    /^on a French keyboard.*event\.code/s,
  )
})
