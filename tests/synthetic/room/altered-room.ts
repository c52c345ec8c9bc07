import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeProject } from '../vitest-run.ts'

const COPIED = ['examples/room', 'playthroughs/room.game.ts', 'playthroughs/room.playthrough.ts']

/** A project that holds a copy of the room, with each `[file, from, to]` edit made to its source. */
export function alteredRoom(edits: [string, string, string][], alsoCopy: string[] = []) {
  const project = makeProject({ copy: Object.fromEntries([...COPIED, ...alsoCopy].map((path) => [path, path])) })
  for (const [file, from, to] of edits) {
    const path = join('examples/room/src', file)
    const pieces = readFileSync(join(project.root, path), 'utf8').split(from)
    if (pieces.length !== 2) throw new Error(`${path} should hold "${from}" once, not ${pieces.length - 1} times.`)
    project.write(path, pieces.join(to))
  }
  return project
}
