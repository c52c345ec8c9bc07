import { readdirSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { GameDefinition } from '../../drivers/game.ts'
import { didYouMean, show, some } from '../../text/wording.ts'
import type { Build } from '../host.ts'

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false

function holds(dir: string): string {
  const names = readdirSync(dir).sort()
  return names.length > 0 ? `It holds ${some(names.map(show))}.` : 'It is empty.'
}

/** The subfolders of a definition's content that are to be played. It throws rather than give none. */
export function findBuilds({ content, build }: GameDefinition<any>, root: string): Build[] {
  const { PLAYTHROUGH_CONTENT: moved, PLAYTHROUGH_BUILD: picked } = process.env
  const folder = resolve(root, moved || content!.dir)
  const where = `${folder}, from ${moved ? 'PLAYTHROUGH_CONTENT' : '`content.dir`'}`
  if (!isFolder(folder)) {
    throw new Error(
      `There is no folder of builds at ${where}. Put each build in a subfolder of it, or set PLAYTHROUGH_CONTENT.`,
    )
  }
  const names = readdirSync(folder)
    .filter((name) => !name.startsWith('.') && isFolder(join(folder, name)))
    .sort()
  if (names.length === 0) throw new Error(`There is no build in ${where}: each is a subfolder. ${holds(folder)}`)

  for (const [wanted, source] of [
    [picked, 'PLAYTHROUGH_BUILD'],
    [build, '`build`'],
  ]) {
    if (!wanted || names.includes(wanted)) continue
    throw new Error(
      `${source} is ${show(wanted)}, but the builds in ${where}, are ${some(names.map(show), 20)}.${didYouMean(wanted, names)}`,
    )
  }
  // A playthrough that is written for one build would prove nothing on another.
  const only = build || picked
  return (only ? [only] : names).map((name) => ({ name, dir: join(folder, name) }))
}

/** A folder that is no build fails, because leaving it out would let a damaged build pass unplayed. */
export function checkBuild({ content }: GameDefinition<any>, { name, dir }: Build): void {
  const accepted: unknown = content?.detect ? content.detect(dir) : true
  if (typeof accepted === 'object' && accepted && 'then' in accepted)
    throw new Error('`content.detect` returned a promise. It must not be async.')
  if (!accepted) throw new Error(`\`content.detect\` refuses the build ${show(name)}, in ${dir}. ${holds(dir)}`)
}
