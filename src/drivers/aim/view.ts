import { Vector3 } from 'three'
import { inverseOf } from '../../world/affine.ts'
import { hasStick } from '../controls.ts'
import type { Run } from '../run.ts'
import { pitchOf, yawOf, yawOfObject } from './angles.ts'

/** What lies over at least this share of the canvas is no button. */
const ZONE = 0.15

export interface Line {
  origin: Vector3
  /** Of unit length. */
  direction: Vector3
}

/** A place in the viewport, in CSS pixels. */
export interface Pixel {
  x: number
  y: number
}

/** Where the camera is and which way it faces. */
export function gazeOf(run: Run): Line {
  const { elements } = run.view.camera.matrixWorld
  return {
    origin: new Vector3().fromArray(elements, 12),
    direction: new Vector3().fromArray(elements, 8).negate().normalize(),
  }
}

export function anglesOfView(run: Run): [yaw: number, pitch: number] {
  const { direction } = gazeOf(run)
  // Looking straight down, only the camera's right-hand side still tells its yaw.
  const steep = Math.abs(direction.y) > 0.99
  return [steep ? yawOfObject(run.view.camera) : yawOf(direction), pitchOf(direction)]
}

export function canvasBox(run: Run): Pixel & { width: number; height: number } {
  const { layout, options } = run.page
  const box = layout.boxOf(run.view.canvas)
  return box && box.width > 0 && box.height > 0 ? box : { x: 0, y: 0, ...options.viewport }
}

/** Between the world and the viewport, as the camera stands on this tick. */
export interface Lens {
  /** Undefined behind the camera. It may be off the canvas. */
  pixelOf(point: Vector3): Pixel | undefined
  /** What a game's `Raycaster.setFromCamera` would cast. */
  lineAt(pixel: Pixel): Line
  /** The line of sight that passes through a point. */
  lineTo(point: Vector3): Line
}

export function lensOf(run: Run): Lens {
  const { matrixWorld, projectionMatrix } = run.view.camera
  const toCamera = inverseOf(matrixWorld)
  const box = canvasBox(run)
  const gaze = gazeOf(run)
  const p = projectionMatrix.elements
  const parallel = p[11] === 0
  return {
    pixelOf(point) {
      if (!toCamera) return undefined
      const local = point.clone().applyMatrix4(toCamera)
      if (local.z >= 0 && !parallel) return undefined
      const { x, y } = local.applyMatrix4(projectionMatrix)
      return { x: box.x + ((x + 1) / 2) * box.width, y: box.y + ((1 - y) / 2) * box.height }
    },
    lineAt(pixel) {
      const x = ((pixel.x - box.x) / box.width) * 2 - 1
      const y = 1 - ((pixel.y - box.y) / box.height) * 2
      if (parallel) {
        const origin = new Vector3((x - p[12]) / p[0], (y - p[13]) / p[5], 0).applyMatrix4(matrixWorld)
        return { origin, direction: gaze.direction }
      }
      const direction = new Vector3((x + p[8]) / p[0], (y + p[9]) / p[5], -1).transformDirection(matrixWorld)
      return { origin: gaze.origin, direction }
    },
    lineTo(point) {
      const offset = point.clone().sub(gaze.origin)
      if (!parallel) return { origin: gaze.origin, direction: offset.normalize() }
      const origin = point.clone().addScaledVector(gaze.direction, -offset.dot(gaze.direction))
      return { origin, direction: gaze.direction }
    },
  }
}

/** What keeps a cursor at this place from the canvas: 'off the screen', or 'under div#panel'. */
export function coverAt(run: Run, { x, y }: Pixel): string | undefined {
  const box = canvasBox(run)
  const { width, height } = run.page.options.viewport
  const inside = x >= Math.max(0, box.x) && x < Math.min(width, box.x + box.width)
  if (!inside || !(y >= Math.max(0, box.y) && y < Math.min(height, box.y + box.height))) return 'off the screen'
  const element = run.page.layout.elementAt(x, y)
  if (!element || element.contains(run.view.canvas)) return undefined
  // A clear layer that spans the canvas, for labels or a HUD, is where such a game listens.
  const isLayer = spansCanvas(run, element) || isTouchZone(run, element)
  if (isLayer && isClear(run.page.window.getComputedStyle(element).backgroundColor)) return undefined
  return `under ${nameOfElement(element)}`
}

/** A phone's game often lays a zone for the view over part of its canvas, and another for the stick. */
function isTouchZone(run: Run, element: Element): boolean {
  const box = run.hands.isOnPhone && run.page.layout.boxOf(element)
  const { width, height } = canvasBox(run)
  const move = run.definition.controls?.move
  return !!box && box.width * box.height >= ZONE * width * height && !(hasStick(move) && element.closest(move.stick))
}

export const isClear = (colour: string) => /^(transparent|rgba\(.*,\s*0\))?$/.test(colour)

export function spansCanvas(run: Run, element: Element): boolean {
  const { width, height } = canvasBox(run)
  const box = run.page.layout.boxOf(element)
  return box !== undefined && box.width >= width && box.height >= height
}

export function nameOfElement({ localName, id, classList }: Element): string {
  return localName + (id ? `#${id}` : classList.length > 0 ? `.${classList[0]}` : '')
}

/** Fractions of the canvas, from its middle outwards. */
const SPREAD = [0.5, 0.35, 0.65, 0.2, 0.8]

/** A place near the middle of the canvas that has nothing over it, or that passes the test given. */
export function barePixel(run: Run, isBare = (pixel: Pixel) => !coverAt(run, pixel)): Pixel | undefined {
  const box = canvasBox(run)
  for (const down of SPREAD) {
    for (const across of SPREAD) {
      const pixel = { x: Math.round(box.x + across * box.width), y: Math.round(box.y + down * box.height) }
      if (isBare(pixel)) return pixel
    }
  }
  return undefined
}
