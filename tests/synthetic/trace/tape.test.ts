import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { Tape, TapePlayer } from '../../../src/drivers/tape.ts'
import { nodeHost } from '../../../src/session/node/host.ts'
import { Session } from '../../../src/session/session.ts'
import { LANE, VARIANT } from './record.ts'

const number = fc.double()
const typed = (type, fields) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true })
const anyRecord = fc.oneof(
  typed('down', { input: fc.string() }),
  typed('up', { input: fc.constantFrom('KeyW', 'up') }),
  typed('text', { text: fc.string({ unit: 'grapheme' }) }),
  typed('moveBy', { dx: number, dy: number }),
  typed('moveTo', { x: number, y: number }),
  typed('wheel', { deltaY: number }),
  typed('stick', { side: fc.constantFrom('left', 'right'), x: number, y: number }),
  typed('button', { index: fc.nat(), value: number }),
)

test('a tape gives back exactly what it was given', () => {
  const property = fc.property(fc.array(fc.record({ tick: fc.nat(), record: anyRecord })), (entries) => {
    const tape = new Tape()
    for (const entry of entries) tape.add(entry)
    expect([...tape]).toEqual(entries)
    expect(tape.length).toBe(entries.length)
  })
  fc.assert(property, { seed: 1 })
})

async function open(prepare) {
  const session = new Session(LANE, VARIANT, nodeHost)
  onTestFinished(() => session.close())
  await session.boot(prepare)
  return session.play.game
}

test('a tape that has been stored, or cut, plays into a fresh session', async () => {
  const tape = new Tape()
  const first = await open((run) => tape.record(run))
  await first.keyboard.press('KeyD', { hold: { ticks: 16 } })
  const cutAt = first.frame
  first.mouse.wheel(1)
  await first.keyboard.press('KeyA', { hold: { ticks: 8 } })
  const lastTick = first.frame
  expect(first.text('#place')).toBe('At -6.5')
  await first.close()

  async function placeAfter(entries) {
    let player
    const game = await open((run) => (player = new TapePlayer(entries, run)))
    while (game.frame < lastTick) await player.step()
    const place = game.text('#place')
    await game.close()
    return place
  }
  const stored = JSON.parse(JSON.stringify([...tape]))
  expect(await placeAfter(stored)).toBe('At -6.5')
  expect(await placeAfter(stored.filter(({ tick }) => tick < cutAt))).toBe('At -7')
})
