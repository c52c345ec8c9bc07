import { MathUtils } from 'three'
import { ball, box, cylinder, group } from './shapes.js'

const SKIN = 0xf0c49a

/** Someone who walks along a `route` of points, on two swinging legs. */
export function person({ coat, hat, scarf, speed }) {
  const legs = [-0.13, 0.13].map((x) => group([box([0.17, 0.6, 0.2], 0x2b2742, [0, -0.3, 0])], [x, 0.6, 0]))
  const figure = group([
    ...legs,
    cylinder([0.24, 0.36, 0.8], coat, [0, 0.92, 0]),
    cylinder([0.22, 0.26, 0.14], scarf, [0, 1.34, 0]),
    ball(0.22, SKIN, [0, 1.58, 0]),
    ball(0.06, SKIN, [0, 1.56, 0.22]),
    cylinder([0.34, 0.34, 0.04], hat, [0, 1.72, 0]),
    cylinder([0.17, 0.21, 0.18], hat, [0, 1.82, 0]),
  ])
  let stride = 0
  let heading = 0

  return {
    figure,
    route: [],
    face({ x, z }) {
      heading = Math.atan2(x - figure.position.x, z - figure.position.z)
    },
    update(dt) {
      const [next] = this.route
      if (next) {
        const step = next.clone().sub(figure.position)
        if (step.length() > speed * dt) this.face(next)
        else this.route.shift()
        figure.position.add(step.clampLength(0, speed * dt))
      }
      stride = next ? stride + 3.5 * speed * dt : 0
      legs[0].rotation.x = 0.6 * Math.sin(stride)
      legs[1].rotation.x = -legs[0].rotation.x
      const turn = MathUtils.euclideanModulo(heading - figure.rotation.y + Math.PI, 2 * Math.PI) - Math.PI
      figure.rotation.y += turn * (1 - Math.exp(-14 * dt))
    },
  }
}
