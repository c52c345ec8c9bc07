import type { Camera, Object3D } from 'three'
import type { Skip } from '../drawn.ts'
import { asItStands, type Reading } from '../reading.ts'
import { viewpointOf } from './viewpoint.ts'
import type { Viewpoint } from './viewpoint.ts'

export { mapCamera } from './map.ts'
export type { MapOptions, MapView } from './map.ts'

export interface PictureOptions {
  /** In pixels. A side that is left out follows from the camera's shape; with neither, the longer side is 640. */
  width?: number
  height?: number
}

const LARGEST = 8192

/** A PNG of what the camera would see at the next render. */
export async function picture(
  scene: Object3D,
  camera: Camera | Viewpoint,
  options: PictureOptions & { skip?: Skip; reading?: Reading } = {},
): Promise<Uint8Array> {
  if (!camera?.projectionMatrix) throw new TypeError('picture needs a camera to look through')
  const { drawScene } = await import('./draw.ts')
  const { encodePng } = await import('./png.ts')
  const { reading = asItStands() } = options
  const view = 'isCamera' in camera ? viewpointOf(camera, reading) : camera
  return encodePng(await drawScene(scene, view, reading, { ...sizeOf(view, options), skip: options.skip }))
}

function sizeOf(
  { projectionMatrix: { elements } }: Viewpoint,
  asked: PictureOptions,
): { width: number; height: number } {
  for (const side of ['width', 'height'] as const) {
    const pixels = asked[side]
    if (pixels !== undefined && !(Number.isInteger(pixels) && pixels >= 1 && pixels <= LARGEST)) {
      throw new RangeError(`a picture's ${side} must be a whole number from 1 to ${LARGEST}, not ${pixels}`)
    }
  }
  const aspect = Math.abs(elements[5] / elements[0]) || 1
  const fit = (pixels: number) => Math.max(1, Math.min(LARGEST, Math.round(pixels)))
  const width = asked.width ?? fit(asked.height ? asked.height * aspect : 640 * Math.min(aspect, 1))
  return { width, height: asked.height ?? fit(width / aspect) }
}
