import { expect, onTestFinished, test, vi } from 'vitest'
import { decodePng } from '../../../src/world/picture/png.ts'
import { LANE, record } from './record.ts'

const walk =
  (hold) =>
  ({ game }) =>
    game.keyboard.press('KeyD', { hold })

function fail() {
  throw new Error('the true failure')
}

/** Notes the HUD after every tick of the run itself, to hold a trace to. */
function witness() {
  const seen = new Map()
  const note = ({ game }) => {
    seen.set(game.frame, [...(seen.get(game.frame) ?? []), `${game.text('#door')}, ${game.text('#place')}`])
    return true
  }
  const expectTrue = (shots) => {
    for (const { tick, hud } of shots) expect(seen.get(tick), `tick ${tick}`).toContain(textOf(hud))
  }
  return { note, expectTrue }
}

const textOf = (hud) => hud.map(({ text }) => text).join(', ')

function has(png, [red, green, blue]) {
  const { data } = decodePng(png)
  return data.some((_, at) => at % 4 === 0 && data[at] === red && data[at + 1] === green && data[at + 2] === blue)
}
const RED = [255, 0, 0]
const GREEN = [0, 128, 0]

test('a failure is replayed from its input, and no beat or guard runs again', async () => {
  const { note, expectTrue } = witness()
  const [body, guard] = [vi.fn(walk('2s')), vi.fn(note)]
  let guarded
  const { shots, pictures, lastTick, replays, notes } = await record(LANE, ({ beat, always }) => {
    always('notes', guard)
    beat('walks', body)
    beat('fails', async (play) => {
      await walk('2s')(play)
      guarded = guard.mock.calls.length
      fail()
    })
  })
  expect(body).toHaveBeenCalledOnce()
  expect(guard).toHaveBeenCalledTimes(guarded)
  expect({ replays, notes }).toEqual({ replays: 1, notes: [] })
  expect(pictures.filter((tick) => tick >= lastTick - 60).length).toBeGreaterThan(5)
  expectTrue(shots)
})

test("the definition's hooks run again, and their input is not sent twice", async () => {
  const { note, expectTrue } = witness()
  const handle = vi.fn(async (game) => {
    game.mouse.wheel(1)
    await game.tick(3)
    game.mouse.wheel(1)
    game.window.addEventListener('keyup', () => game.mouse.wheel(1))
  })
  const { shots, notes, pictures } = await record({ ...LANE, handle }, ({ beat, always }) => {
    always('notes', note)
    beat('fails', async (play) => {
      play.game.mouse.wheel(1)
      await walk('1s')(play)
      // The game reloads itself, so a replay does too.
      await play.game.keyboard.press('KeyR')
      await walk('1s')(play)
      fail()
    })
  })
  expect(handle).toHaveBeenCalledTimes(4)
  expect(notes).toEqual([])
  expect(pictures.length).toBeGreaterThan(10)
  expectTrue(shots.filter(({ tick }) => tick > 3 && (tick < 64 || tick > 70)))
})

const jump = (game) => (game.find('hero').position.x = -4)

test.for([
  ['a shortcut', (game) => game.shortcut('jumps', () => jump(game)), false],
  ['goTo', (game) => game.goTo('middle'), false],
  ['a pose', (game) => game.pose.jump(), false],
  ['a reload', (game) => game.reload(), false],
  ['a move behind our back', jump, true],
  ['a change to the HUD behind our back', (game) => (game.document.querySelector('#door').textContent = 'Ajar'), true],
  ['a change of colour behind our back', (game) => game.find('door').material.color.set('green'), true],
  ['a random number that a beat draws', () => Math.random(), true],
])('after %s, the pictures go on to the failure, and are of the run itself', async ([name, change, isNoted]) => {
  const { note, expectTrue } = witness()
  const handle = (game) => ({ state: {}, debug: { jump: (state) => jump(game) && state }, apply: (next) => next({}) })
  const trace = await record({ ...LANE, handle, goTo: jump }, ({ beat, always }) => {
    always('notes', note)
    beat('walks', walk('0.5s'))
    beat('fails', async (play) => {
      await change(play.game)
      await walk({ ticks: 270 })(play)
      fail()
    })
  })
  const after = trace.shots.filter(({ tick }) => tick > trace.ends[1] + 2)
  expect(after.filter(({ png }) => png).length).toBeGreaterThan(isNoted ? 2 : 8)
  expect(after.at(-1).tick).toBe(trace.lastTick)
  expectTrue(after)
  for (const { png } of after) expect(has(png, RED)).toBe(!name.includes('colour'))
  expect(trace.notes).toEqual(isNoted ? [expect.stringMatching(/^There are fewer pictures after 0\.53 s: /)] : [])
  expect(trace.results.at(-1).failure.reason).toBe('the true failure')
})

test.for([false, true])('each beat is shown as it was achieved (in a run that passes: %s)', async (passes) => {
  const isOpen = ({ game }) => game.text('#door') === 'Door: open'
  const { shots, replays, pictures, log } = await record(
    LANE,
    ({ beat }) => {
      beat('walks', walk('1s'))
      beat('opens the door', { achieves: isOpen }, ({ game }) => game.keyboard.down('KeyE'))
      beat('takes it away, in no time', ({ game }) => {
        game.shortcut('takes', () => (game.find('door').position.y = 100))
      })
      beat('ends', ({ check }) => check('is over', passes))
    },
    { isThorough: passes },
  )
  const [shut, open, gone] = [1, 2, 3].map((beat) => shots.find(({ endOf }) => endOf === beat))
  expect([shut, open].map(({ hud }) => hud[0])).toEqual([
    { text: 'Door: shut', selector: '#door' },
    { text: 'Door: open', selector: '#door' },
  ])
  expect([shut, open, gone].map(({ png }) => [has(png, RED), has(png, GREEN)])).toEqual([
    [true, false],
    [false, true],
    [false, false],
  ])
  expect(log.map(({ beat }) => beat)).toEqual([3, 4])
  expect(pictures.length).toBeGreaterThan(5)
  expect(replays).toBe(passes ? 0 : 1)
})

test('a beat that waits in vain has its pictures where it acted', async () => {
  const { pictures, lastTick } = await record(LANE, ({ beat }) =>
    beat('never arrives', { achieves: () => false, cap: '30s' }, (play) => {
      // A key that is left down is no action.
      play.game.keyboard.down('ShiftLeft')
      return walk('2s')(play)
    }),
  )
  expect(pictures.filter((tick) => tick <= 125).length).toBeGreaterThan(8)
  expect(pictures.filter((tick) => tick > 125)).toEqual([lastTick])
})

test("an error of the game's has pictures up to its last tick", async () => {
  const { results, pictures, lastTick, notes } = await record(LANE, ({ beat }) =>
    beat('slams', ({ game }) => {
      game.keyboard.down('KeyT')
      return walk('5s')({ game })
    }),
  )
  expect(results[1].failure.kind).toBe('game-error')
  expect(notes).toEqual([])
  expect(pictures.slice(-2)).toEqual([lastTick - 1, lastTick])
})

function loopForEver(game) {
  game.window.hangs = true
  return game.tick()
}

test.for([
  ['hang', () => new Promise(() => {})],
  ['endless-loop', loopForEver],
])('a failure of the kind %s is not played a second time', async ([kind, hang]) => {
  onTestFinished(vi.unstubAllEnvs)
  vi.stubEnv('PLAYTHROUGH_BACKSTOP', '2')
  const { results, replays, pictures } = await record(LANE, ({ beat }) =>
    beat('sticks', async (play) => {
      await walk('1s')(play)
      await hang(play.game)
    }),
  )
  expect(results[1].failure.kind).toBe(kind)
  expect(replays).toBe(0)
  expect(pictures.length).toBeGreaterThan(4)
})

test('a replay that would take too long is given up, and so is drawing', async () => {
  const startStopwatch = () => {
    let looks = 0
    return () => 2000 * looks++
  }
  const script = ({ beat }) => {
    for (const name of ['a', 'b', 'c', 'd']) beat(name, wait('5s'))
    beat('fails', fail)
  }
  const wait = (span) => (play) => play.game.tick(span)
  const { notes, pictures, shots } = await record(LANE, script, { startStopwatch })
  expect(notes).toEqual([expect.stringMatching(/after 15.* s: the rest would take too long to replay/)])
  expect(pictures.length).toBeLessThanOrEqual(3)
  expect(shots.filter(({ endOf, hud }) => endOf !== undefined && hud.length > 0)).toHaveLength(6)
})

test('what cannot be drawn is named, and the rest is there', async () => {
  const walkingBoot = {
    ...LANE,
    ready(game) {
      game.keyboard.down('KeyD')
      if (game.time > 2) throw new Error('not ready')
    },
  }
  const neverReady = await record(walkingBoot, ({ beat }) => beat('rests', () => {}))
  const lost = await record(LANE, ({ beat }) =>
    beat('divides', async (play) => {
      await walk('1s')(play)
      play.game.camera.position.x = NaN
      await play.game.tick(1)
    }),
  )
  const closed = await record(LANE, ({ beat }) =>
    beat('closes', async (play) => {
      await walk('1s')(play)
      await play.game.close()
      throw new Error('too late')
    }),
  )
  expect(neverReady.results[0].failure.reason).toContain('not ready')
  expect(neverReady).toMatchObject({ notes: [], maps: { length: 1 } })
  expect(lost.results[1].failure.reason).toContain('not finite')
  expect(lost.notes).toContainEqual(expect.stringMatching(/^A picture could not be drawn/))
  expect(lost.maps).toHaveLength(1)
  expect(closed.results[1].failure.reason).toBe('too late')
  expect(closed.notes).toEqual(['The map could not be drawn: a beat had closed the game'])
  for (const { pictures } of [neverReady, lost, closed]) expect(pictures.length).toBeGreaterThan(4)
})
