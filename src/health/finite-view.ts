import type { Object3D } from 'three'
import { finalFailure } from '../drivers/failure.ts'
import { place } from '../text/wording.ts'
import { bodyFinder } from './body.ts'
import type { HealthCheck } from './check.ts'

/** The camera and the body are finite on every tick. With NaN, every "still too far" would be false. */
export const finiteView: HealthCheck = (run) => {
  const findBody = bodyFinder(run)
  run.events.on('tick', () => {
    const { view } = run.page.renders
    if (!view) return
    check('the camera', view.camera)
    const body = findBody()
    if (body && body.object !== view.camera) check(body.name, body.object)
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
