// A run has the same hashes wherever it is played.
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { expect, onTestFinished, test } from 'vitest'
import { alone, play } from '../synthetic/determinism/play-fair.ts'

test.for([
  { pool: 'threads', isMainThread: false, isInVm: false },
  { pool: 'vmThreads', isMainThread: false, isInVm: true },
  { pool: 'vmForks', isMainThread: true, isInVm: true },
])('in the $pool pool, as in forks', async ({ pool, ...expected }) => {
  const { hashes, machine } = await play({ args: [`--pool=${pool}`] })
  expect(machine).toMatchObject(expected)
  expect(hashes).toEqual(await alone())
})

test('under CPU load, and in another time zone and locale', async () => {
  const expected = await alone()
  for (let core = 0; core < availableParallelism(); core++) {
    const spinner = new Worker('for (;;);', { eval: true })
    onTestFinished(() => spinner.terminate())
  }
  const { hashes, machine } = await play({ env: { TZ: 'Pacific/Chatham', LC_ALL: 'tr_TR.UTF-8' } })
  expect(machine).toMatchObject({ timeZone: 'Pacific/Chatham', locale: 'tr-TR' })
  expect(hashes).toEqual(expected)
})
