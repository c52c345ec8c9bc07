import { execFileSync } from 'node:child_process'
import { resolve } from 'node:path'

/** Vitest asks Git in a way that gives only the new name of a moved file, and a game may still load the old one. */
export function deletedFiles(root: string, since: string | boolean): string[] {
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, encoding: 'utf8', maxBuffer: Infinity })
  const top = resolve(root, git('rev-parse', '--show-cdup').trim())
  const ranges = typeof since === 'string' ? ['--cached', `${since}...HEAD`] : ['--cached']
  const lists = ranges.map((range) => git('diff', '--name-only', '--no-renames', '--diff-filter=D', '-z', range))
  const names = lists.flatMap((list) => list.split('\0')).filter(Boolean)
  return names.map((name) => resolve(top, name))
}
