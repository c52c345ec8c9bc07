import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeProject } from '../vitest-run.ts'

const PRELUDE = `
import { appendFileSync } from 'node:fs'
import { afterEach, describe, expect } from 'vitest'
import { playthrough } from 'vitest-playthrough'
const yard = { page: 'yard/index.html' }
const wait = (span) => ({ game }) => game.tick(span)
const stroll = (hold) => async ({ game, player }) => {
  if (!game.document.pointerLockElement) await player.click('#play')
  await game.keyboard.press('KeyW', { hold })
}
const tally = (word) => appendFileSync('tally.txt', word + '\\n')
`

export const PLAY = ['--project', 'playthrough']
/** As a user has it, with PLAYTHROUGH_TRACE unset. */
export const BY_DEFAULT = { PLAYTHROUGH_TRACE: '', NO_COLOR: '1' }

/**
 * A project with the yard in it. The script gets `yard`, `wait(span)`, `stroll(span)`, which changes the view on every
 * tick, and `tally(word)`, which adds to tally.txt.
 */
export function yardProject(script: string, files = {}) {
  const project = makeProject({
    copy: { yard: 'tests/failures/yard' },
    files: { 'playthroughs/yard.playthrough.js': PRELUDE + script, ...files },
  })
  return { ...project, read: (path: string) => readFileSync(join(project.root, path), 'utf8') }
}

/** The ticks of which a trace has pictures. */
export const picturesIn = (page: string) =>
  [...page.matchAll(/<button data-tick="(\d+)"[^>]*>\s*<img/g)].map(([, tick]) => Number(tick))
