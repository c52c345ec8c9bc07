import { basename } from 'node:path'
import { decoded } from '../../server/text.ts'

/** What a file's text says that could be a path. Most of it is not, and matches nothing on disk. */
export interface Mentions {
  paths: string[]
  /** The fixed folders of globs, and of paths whose end is worked out as the game runs. */
  folders: string[]
}

/** A string, or a piece of a template. The last group is set where more is joined on to it. */
const STRING = /(["'`]|\}(?=[./]))((?:[^"'`\n$}]|\$(?!\{)){1,300})(?=(\$\{|["'`]\s*\+)|)/g
/** As in `url(../sky.png)`, `src=/game.js` or `#include ../noise.glsl`. */
const UNQUOTED = /(?<=[\s(=])(?:\.\.\/|\/(?=\w))[^\s"'`)>;,]*/g
const WILDCARD = /[*{]/

const CONFIG = /\.config\.[cm]?[jt]s$|^(package|[tj]sconfig.*)\.json$/
/** Lists of what a tool works on, which do not make one game load another. */
const TOOL_LISTS =
  /\b(projects|workspaces|references|include|exclude|files|input)["']?\s*:\s*(\[[^\][{}]*\]|\{[^{}]*\})/g
const VITE_COMMANDS = /"vite(st)? [^"&;|]*"/g

export function mentionsIn(file: string, text: string): Mentions {
  if (!CONFIG.test(basename(file))) return mentionsInCode(text)
  const { paths, folders } = mentionsInCode(text.replaceAll(TOOL_LISTS, '').replaceAll(VITE_COMMANDS, ''))
  // A script of package.json may build a game from another folder.
  const words = paths.flatMap((path) => [path, ...path.split(/[\s=]+/)])
  return { paths: words.filter((path) => !/^\.\/?$|\.html$/.test(path)), folders }
}

function mentionsInCode(text: string): Mentions {
  const paths = new Set(text.match(UNQUOTED))
  const folders = new Set<string>()
  for (const [, opening, string, joined] of text.matchAll(STRING)) {
    // This joins two parts, and says nothing of where they are.
    if (string === '/' && !(opening === '`' && joined === '${')) continue
    const path = decoded(string.replace(/(?<=.)[?#].*/, '')).replaceAll(/\\+/g, '/')
    paths.add(path)
    if (!joined && !WILDCARD.test(path)) continue
    const [fixed] = path.split(WILDCARD)
    if (fixed.includes('/')) folders.add(fixed.slice(0, fixed.lastIndexOf('/') + 1))
  }
  return { paths: [...paths], folders: [...folders] }
}
