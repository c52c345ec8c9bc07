import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { ticksIn, type Span } from '../drivers/span.ts'
import { print, UsageError } from './command.ts'
import { requirePackages } from './installed.ts'
import { claimOutput } from './output-file.ts'
import { isPng, isSignedPng, signPng } from './png-signature.ts'

const DEFAULT_OUT = '.playthrough/describe.png'

export const help = `Usage: playthrough describe [page] [options]

Starts the game and lets it run. Then it prints what can be targeted (objects, what moves, buttons and text), and
writes a picture. Exits with 1 if no scene is drawn.

  page               the game's HTML page, which may carry a query (default: it is looked for)
  --click SELECTOR   click this first; may be repeated (default: the start buttons that are found)
  --watch SPAN       how long to let it run, such as 500ms or 10s (default 2s)
  --filter TEXT      list only the lines that have this text, with nothing folded
  --view VIEW        camera (default), or map for the scene from above
  --out FILE         where to write the picture (default ${DEFAULT_OUT}); it replaces only an earlier one`

function parse(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      click: { type: 'string', multiple: true },
      watch: { type: 'string', default: '2s' },
      filter: { type: 'string' },
      view: { type: 'string', default: 'camera' },
      out: { type: 'string', default: DEFAULT_OUT },
    },
  })
  const { click: clicks, filter, view, out } = values
  const watch = values.watch as Span & string
  if (positionals.length > 1) throw new UsageError('playthrough describe takes one page.')
  if (view !== 'camera' && view !== 'map') throw new UsageError(`--view is camera or map, not ${JSON.stringify(view)}.`)
  if (!/\.png$/i.test(out)) throw new UsageError(`--out takes the name of a .png file, not ${JSON.stringify(out)}.`)
  try {
    ticksIn(watch, 1)
  } catch {
    throw new UsageError(`--watch takes a span such as 500ms or 10s, not ${JSON.stringify(watch)}.`)
  }
  return { named: positionals.at(0), clicks, watch, filter, view, out } as const
}

export async function run(args: string[]): Promise<number> {
  const { named, out, ...options } = parse(args)
  // Anywhere but in our own folder, a PNG may be one of the game's textures.
  const isOwn = resolve(out) === resolve(DEFAULT_OUT) ? isPng : isSignedPng
  const picture = claimOutput(out, { flag: '--out', name: 'a picture that this command wrote', isOwn })
  const root = process.cwd()
  requirePackages(root)
  const { findPage } = await import('./pages.ts')
  const { inWorker } = await import('./in-worker.ts')

  const page = (await findPage(root, 'describe', named)).from(root)
  const isTyped = existsSync(resolve(root, 'tsconfig.json'))
  const { text, png } = await inWorker({ root }, 'describe', { page, isTyped, ...options })
  print(text)
  if (!png)
    throw new Error('\nThere is no picture. If the game draws only after a click, name the button with --click.')
  if (typeof png === 'string') {
    print('', `The picture could not be drawn: ${png}`)
    return 0
  }
  picture.write(signPng(png))
  print('', `Wrote ${out}`)
  return 0
}
