import type { Network } from '../loads/index.ts'
import type { Tab } from '../tab.ts'
import { installBitmaps } from './bitmaps.ts'
import { installCanvases } from './canvases.ts'
import { createFiles } from './files.ts'
import { installFonts } from './fonts.ts'
import { defineImageData } from './image-data.ts'
import { installImages } from './images.ts'
import { CanvasGradient, CanvasPattern } from './paints.ts'
import { Path2D } from './path.ts'

/** Images, bitmaps and the 2D canvas. */
export function installCanvas(tab: Tab, network: Network): void {
  const files = createFiles(tab)
  tab.realm.expose({ ImageData: defineImageData(tab.window), Path2D, CanvasGradient, CanvasPattern })
  installImages(tab, network, files)
  installBitmaps(tab, network, files)
  installCanvases(tab, files)
  installFonts(tab, network)
}
