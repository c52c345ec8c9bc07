import { Vector3 } from 'three'
import type { Color, Material, MeshBasicMaterial, Object3D, Points, Scene, Sprite, Texture } from 'three'
import { boundsOfPart, worldPosition } from '../bounds.ts'
import { forEachVisible, ownParts } from '../drawn.ts'
import type { Skip } from '../drawn.ts'
import { materialsOf, shows } from '../materials.ts'
import type { Reading } from '../reading.ts'
import type { Bitmap } from './bitmap.ts'
import { asIs, toSrgb } from './display.ts'
import { lampOf } from './lighting.ts'
import { isBlended } from './paint.ts'
import type { Atmosphere } from './paint.ts'
import { Painter } from './painter.ts'
import { Raster } from './raster.ts'
import type { Paint } from './raster.ts'
import { samplerOf } from './textures.ts'
import type { Viewpoint } from './viewpoint.ts'

const CUT_LINE: Paint = { depthTest: false, depthWrite: false, additive: false, shade: (_, colour) => colour.fill(1) }

export async function drawScene(
  scene: Object3D,
  view: Viewpoint,
  reading: Reading,
  { width, height, skip }: { width: number; height: number; skip?: Skip },
): Promise<Bitmap> {
  const objects: Object3D[] = []
  forEachVisible(scene, (object) => object.layers.mask & view.layers && objects.push(object), skip)
  const materials = [...new Set(objects.flatMap(materialsOf))].filter(shows)
  // `alphaHash` came in r154, between the two changes of default that we follow: sRGB output and physical lights.
  const legacy = materials.some((material) => !('alphaHash' in material))
  const { background, fog, environment } = scene as Partial<Scene>
  const lamps = view.isMap ? [] : objects.flatMap((object) => lampOf(object, reading, legacy) ?? [])
  const atmosphere: Atmosphere = {
    display: legacy ? asIs : toSrgb,
    lamps,
    fill: lamps.length === 0 ? 0.9 : environment ? 0.6 : 0.05,
    back: new Vector3().setFromMatrixColumn(view.matrixWorld, 2).normalize(),
    floorDepth: view.isMap ? view.far : undefined,
    fog: view.isMap ? undefined : fog,
    samplers: await samplersOf(materials),
    normal: new Vector3(),
  }

  const paint = (from: Viewpoint, over: ArrayLike<number>) => {
    const raster = new Raster(width, height, from.near, from.far, over)
    if (from.isMap) raster.cuts = []
    paintInOrder(objects, new Painter(raster, from, atmosphere), reading)
    for (const [a, b] of raster.cuts ?? []) raster.line(a, b, 1.5, CUT_LINE)
    return raster.colours
  }
  const sky = background && 'isColor' in background ? background : atmosphere.fog?.color
  // On a map, what was cut away still shows where nothing is under it: a raised floor, the top of a wall.
  const backdrop = view.isMap
    ? paint({ ...view, near: -Infinity }, [0, 0, 0])
    : channelsOf(sky, background).map(atmosphere.display)
  return { width, height, data: toBytes(paint(view, backdrop)) }
}

/** A textured sky becomes a plain one. With no background at all, the renderer's default is black. */
function channelsOf(sky: Color | undefined, background: unknown): number[] {
  return sky ? [sky.r, sky.g, sky.b] : background ? [0.3, 0.4, 0.55] : [0, 0, 0]
}

async function samplersOf(materials: Material[]): Promise<Atmosphere['samplers']> {
  const textures = new Set<Texture>(materials.flatMap((material) => (material as MeshBasicMaterial).map ?? []))
  return new Map(await Promise.all([...textures].map(async (texture) => [texture, await samplerOf(texture)] as const)))
}

/** As the renderer does: solid things nearest first, then blended ones farthest first, each by `renderOrder`. */
function paintInOrder(objects: Object3D[], painter: Painter, reading: Reading): void {
  const queue: { blended: number; order: number; depth: number; draw: () => void }[] = []
  for (const object of objects) {
    const materials = materialsOf(object).filter(shows)
    if (materials.length === 0) continue
    const blended = materials.some(isBlended)
    const add = (position: Vector3, draw: () => void) =>
      queue.push({
        blended: +blended,
        order: object.renderOrder,
        depth: painter.depthOf(position) * (blended ? -1 : 1),
        draw,
      })

    for (const part of ownParts(object, reading)) {
      const box = boundsOfPart(part)
      if (!box.isEmpty() && painter.maySee(box)) add(box.getCenter(new Vector3()), () => painter.mesh(part))
    }
    const position = worldPosition(object, undefined, reading)
    if ('isSprite' in object) add(position, () => painter.sprite(object as Sprite, reading.worldOf(object)))
    else if ('isPoints' in object || 'isLine' in object)
      add(position, () => painter.linesOrPoints(object as Points, reading.worldOf(object)))
  }
  queue.sort((a, b) => a.blended - b.blended || a.order - b.order || a.depth - b.depth)
  for (const { draw } of queue) draw()
}

function toBytes(colours: Float32Array): Uint8ClampedArray {
  const data = new Uint8ClampedArray((colours.length / 3) * 4).fill(255)
  for (let from = 0, to = 0; from < colours.length; from += 3, to += 4) {
    for (let i = 0; i < 3; i++) data[to + i] = colours[from + i] * 255
  }
  return data
}
