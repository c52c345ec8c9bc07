import { mapCamera, picture } from '../world/picture/index.ts'
import { skipTest } from './aim/body.ts'
import type { Game } from './game.ts'
import { bodyOf } from './locate.ts'
import type { Run } from './run.ts'
import { show } from '../text/wording.ts'

export function pictureOf(
  run: Run,
  { view = 'camera', ...size }: Parameters<Game['picture']>[0] = {},
): Promise<Uint8Array> {
  const { scene, camera } = run.view
  if (typeof view === 'string' && view !== 'camera' && view !== 'map') {
    throw new Error(`A picture's \`view\` is 'camera', 'map' or a camera, not ${show(view)}.`)
  }
  const aspect = size.width && size.height ? size.width / size.height : undefined
  const through =
    view === 'camera'
      ? camera
      : view === 'map'
        ? mapCamera(scene, { at: bodyOf(run).position, aspect, skip: skipTest(run) })
        : view
  return run.page.withoutPageGlobals(() => picture(scene, through, size))
}
