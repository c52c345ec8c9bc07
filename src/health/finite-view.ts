import type { Object3D } from 'three'
import { finalFailure } from '../drivers/failure.ts'
import { bodyOf } from '../drivers/locate.ts'
import { place } from '../text/wording.ts'
import type { HealthCheck } from './check.ts'

/** A body that is not in the scene is looked for again only this often. */
const RETRY_TICKS = 30

/** The camera and the body are finite. With NaN, every "still too far" would be false. */
export const finiteView: HealthCheck = (run) => {
  let nextTry = 0
  run.events.on('tick', () => {
    const { view } = run.page.renders
    if (!view) return
    check('the camera', view.camera)
    if (run.definition.body === undefined || run.frame < nextTry) return
    let body
    try {
      body = bodyOf(run)
    } catch {
      // A menu or a respawn has no body. Whatever needs one says so itself.
      nextTry = run.frame + RETRY_TICKS
    }
    if (body?.object) check(`the body, ${body.label},`, body.object)
  })
}

function check(name: string, { position, matrixWorld: { elements } }: Object3D) {
  let sum = position.x + position.y + position.z
  for (let i = 0; i < 16; i++) sum += elements[i]
  if (Number.isFinite(sum)) return
  const at = Number.isFinite(position.x + position.y + position.z)
    ? `its world matrix has ${sum}`
    : `it is at ${place(position)}`
  throw finalFailure('not-finite', `${name} is not finite: ${at}`, { subject: name })
}
