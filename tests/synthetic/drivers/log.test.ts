import { expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { shed } from './shed.ts'

test('the log has the events and the checks, as entries, NDJSON and text', async () => {
  const { game, check } = await boot(shed(undefined, { fps: 50 }))
  await game.keyboard.press('KeyB')
  check('the bell rang', true)
  expect(game.log.toNDJSON()).toBe(
    '{"v":1,"seq":1,"t":0.04,"channel":"event","type":"ring","text":"ring bell","objectId":"bell"}\n' +
      '{"v":1,"seq":2,"t":0.06,"channel":"check","type":"pass","text":"the bell rang"}\n',
  )
  expect(game.log.toText()).toBe('  0.04 s  event   ring bell\n  0.06 s  check   pass the bell rang\n')
  expect(game.log.entries({ channel: 'check' })).toHaveLength(1)
})

test('happened counts the events of the game, and not our own actions', async () => {
  const { game, happened } = await boot(shed())
  game.shortcut('open the door', () => {})
  expect(happened({ type: 'ring' })).toBe(false)
  await game.keyboard.press('KeyB')
  expect(happened({ type: 'ring', objectId: 'bell' })).toBe(true)
  expect(happened({ type: 'ring', objectId: 'gong' })).toBe(false)
  expect(happened({ type: 'shortcut' })).toBe(false)
  expect(happened({ type: 'shortcut', channel: 'action' })).toBe(true)
})

test('a filter that would match too much is refused', async () => {
  const { happened } = await boot(shed())
  expect(() => happened({ objectID: 'bell' })).toThrow('has no "objectID"')
  expect(() => happened({ objectId: undefined })).toThrow('"objectId" is undefined')
  expect(() => happened('ring')).toThrow('is an object')
})

test('data is kept as it was, and text cannot forge a line', async () => {
  const { game } = await boot(shed())
  const data = { count: 1n, at: game.camera.position, floor: game.find('floor') }
  Object.assign(data, { self: data })
  game.handle.emit({ type: 'say', text: 'hi\n\u001b[2J', data })
  game.camera.position.x = 5
  const kept = { count: '1', at: { x: 0, y: 0, z: 0 }, floor: '[Mesh floor]', self: '[circular]' }
  expect(JSON.parse(game.log.toNDJSON()).data).toEqual(kept)
  expect(game.log.toText()).toMatch(/hi\\n\\u001b\[2J\n$/)
})

test('the log is bounded, and happened still knows what it has dropped', async () => {
  const { game, happened } = await boot(shed())
  game.handle.emit({ type: 'dawn' })
  for (let i = 0; i < 50_000; i++) game.handle.emit({ type: 'step' })
  expect(game.log.entries().length).toBeLessThanOrEqual(20_000)
  expect(game.log.entries({ type: 'dawn' })).toEqual([])
  expect(happened({ type: 'dawn' })).toBe(true)
})
