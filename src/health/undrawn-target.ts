import { Vector4, type Box3, type Camera } from 'three'
import { boxOf } from '../drivers/aim/marks.ts'
import { finalFailure } from '../drivers/failure.ts'
import type { Located } from '../drivers/locate.ts'
import type { Run } from '../drivers/run.ts'
import { figure } from '../text/wording.ts'
import { worldPosition } from '../world/bounds.ts'
import { layersShownBy } from '../world/drawn.ts'
import type { HealthCheck } from './check.ts'

/** A pass over less of the canvas than this is a minimap or a mirror. */
const MAIN_SHARE = 0.3

/** The camera draws what a verb is done to. The game's own ray may well hit what no player could see. */
export const undrawnTarget: HealthCheck = (run) => {
  run.events.on('press', (target) => {
    const why = target && whyUndrawn(run, target)
    if (why) throw finalFailure('undrawn-target', `${target.label} is not drawn: ${why}`, { subject: target.label })
  })
}

function whyUndrawn(run: Run, target: Located): string | undefined {
  const mask = target.object && target.present ? layersShownBy(target.object) : 0
  const { scene } = run.view
  const passes = run.page.renders.passes.filter((pass) => pass.scene === scene && pass.share >= MAIN_SHARE)
  // A place, or a hit box that is meant to be unseen.
  if (mask === 0 || passes.length === 0) return undefined

  const drawing = passes.filter((pass) => (pass.mask & mask) !== 0)
  if (drawing.length === 0) {
    const drawn = passes.reduce((all, pass) => all | pass.mask, 0)
    return `it is on ${layersIn(mask)}, and the camera draws ${layersIn(drawn)}. If it is only a hit box, target what is drawn.`
  }
  const box = boxOf(target)
  if (!drawing.every(({ camera }) => isPastFarPlane(box, camera))) return undefined
  const { camera } = drawing[0]
  const distance = figure(box.distanceToPoint(worldPosition(camera)))
  return `it is ${distance} from the camera, beyond its far plane (\`far\` is ${Reflect.get(camera, 'far')}).`
}

function layersIn(mask: number): string {
  const layers = Array.from({ length: 32 }, (_, layer) => layer).filter((layer) => mask & (1 << layer))
  return layers.length === 0 ? 'no layer' : `layer${layers.length > 1 ? 's' : ''} ${layers.join(', ')}`
}

/** By the projection matrix, since a change of `far` does nothing until that is updated. */
function isPastFarPlane({ min, max }: Box3, camera: Camera): boolean {
  for (const x of [min.x, max.x]) {
    for (const y of [min.y, max.y]) {
      for (const z of [min.z, max.z]) {
        const clip = new Vector4(x, y, z, 1)
          .applyMatrix4(camera.matrixWorldInverse)
          .applyMatrix4(camera.projectionMatrix)
        if (!(clip.w > 0 && clip.z > clip.w)) return false
      }
    }
  }
  return true
}
