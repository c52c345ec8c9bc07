import { disturbedOptions } from '../disturb/disturbed.ts'
import type { GameDefinition } from '../drivers/game.ts'
import { show } from '../text/wording.ts'
import { type PageOptions } from '../page/options.ts'
import { ORIGIN } from '../server/protocol.ts'
import type { Variant } from './host.ts'

/** Noon on a Wednesday that is no holiday. */
const EPOCH = Date.UTC(2025, 0, 15, 12)
const DESKTOP = { width: 1280, height: 720 }
const PHONE = { width: 390, height: 844 }

export function pageOptionsFor(
  definition: GameDefinition<any>,
  { seed, fps, build, disturbance }: Variant,
  onSound: PageOptions['onSound'],
): PageOptions {
  const { page = '', content } = definition
  const url = new URL(page.replaceAll('\\', '/'), `${ORIGIN}/`)
  if (url.origin !== ORIGIN)
    throw new Error(`\`page\` is a path from the Vite root, such as 'index.html', not ${show(page)}.`)
  return {
    url,
    folder: build && { dir: build.dir, mount: `/${content?.mount ?? ''}/`.replaceAll(/\/+/g, '/') },
    seed,
    fps,
    epoch: EPOCH,
    viewport: { ...(definition.viewport ?? (definition.touch ? PHONE : DESKTOP)) },
    touch: definition.touch,
    pixelRatio: definition.pixelRatio ?? 1,
    keyboardLayout: definition.keyboardLayout ?? 'qwerty',
    locale: definition.locale ?? 'en-US',
    storage: { local: definition.storage ?? {}, session: {}, databases: {} },
    routes: definition.routes ?? {},
    imports: definition.imports ?? {},
    layout: definition.layout ?? {},
    isMounted: definition.start !== undefined,
    readPixels: definition.readPixels,
    onSound,
    ...disturbedOptions(disturbance, definition, seed),
  }
}
