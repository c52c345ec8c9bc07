import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeProject, REPO } from '../synthetic/vitest-run.ts'

type Edit = [file: string, from: string, to: string]

const COPIED = ['examples/room', 'playthroughs/room.game.ts', 'playthroughs/room.playthrough.ts']

/** Copies the room and its playthrough into a folder of the project, with each edit made to its source. */
export function addRoom(project: ReturnType<typeof makeProject>, folder: string, edits: Edit[]): void {
  const read = (path: string) => readFileSync(join(project.root, path), 'utf8')
  for (const path of COPIED) cpSync(join(REPO, path), join(project.root, folder, path), { recursive: true })
  const definition = join(folder, 'playthroughs/room.game.ts')
  project.write(definition, read(definition).replaceAll('examples/room', join(folder, 'examples/room')))
  for (const [file, from, to] of edits) {
    const path = join(folder, 'examples/room/src', file)
    const pieces = read(path).split(from)
    if (pieces.length !== 2) throw new Error(`${path} should hold "${from}" once, not ${pieces.length - 1} times.`)
    project.write(path, pieces.join(to))
  }
}

/** A project that holds one such copy, at its top. */
export function alteredRoom(edits: Edit[], alsoCopy: string[] = []) {
  const project = makeProject({ copy: Object.fromEntries(alsoCopy.map((path) => [path, path])) })
  addRoom(project, '.', edits)
  return project
}
