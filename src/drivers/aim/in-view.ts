import { Vector4, type Vector3 } from 'three'
import { layersShownBy } from '../../world/drawn.ts'
import type { Located } from '../locate.ts'
import type { Run } from '../run.ts'
import { isPlace, marksOn } from './marks.ts'
import { glancesAt } from './sight.ts'
import { canvasBox, lensOf, type Line } from './view.ts'

/** Shares of the canvas. A floor or a wall may fill the view with none of its marks in it. */
const GRID = [0.5, 0.3, 0.7, 0.15, 0.85, 0.02, 0.98]

/** Whether any part of the target shows through the camera on this tick. */
export function isInView(run: Run, target: Located): boolean {
  if (!target.present) return false
  const { camera } = run.view
  const layers = target.object ? layersShownBy(target.object) : 0
  if (layers !== 0 && (layers & camera.layers.mask) === 0) return false

  function isInFrustum({ x, y, z }: Vector3) {
    const clip = new Vector4(x, y, z, 1).applyMatrix4(camera.matrixWorldInverse).applyMatrix4(camera.projectionMatrix)
    return Math.max(Math.abs(clip.x), Math.abs(clip.y), Math.abs(clip.z)) <= clip.w
  }
  const glance = glancesAt(run, target)
  const lens = lensOf(run)
  function shows(line: Line) {
    const { point } = glance(line)
    return point !== undefined && isInFrustum(point)
  }

  for (const mark of marksOn(target)) if (lens.pixelOf(mark) && shows(lens.lineTo(mark))) return true
  if (isPlace(target)) return false
  const { x, y, width, height } = canvasBox(run)
  return GRID.some((down) => GRID.some((across) => shows(lens.lineAt({ x: x + across * width, y: y + down * height }))))
}
