import { worldSphereOf } from './frustum.ts'
import type { Pass } from './passes.ts'
import { isDrawable, materialsOf, type Drawn } from './three.ts'

const BACK_SIDE = 1
/** A weapon or a cockpit is drawn within this distance of the eye. */
const ARMS_LENGTH = 4

/** What a pass shows. */
interface Census {
  pass: Pass
  /** How many things are neither sky nor carried by the camera. */
  solids: number
  /** How far from the eye they reach. */
  reach: number
}

/** three logs an error for a sphere that comes out as NaN, and would never have asked an unculled object for one. */
const hasSphere = ({ frustumCulled, geometry }: Drawn) =>
  frustumCulled || geometry.boundingSphere || !geometry.attributes?.position?.array?.includes(NaN)

function censusOf(pass: Pass): Census {
  const census = { pass, solids: 0, reach: 0 }
  const eye = pass.camera.matrixWorld.elements
  const visit = (object: Drawn) => {
    if (!object.visible || object === pass.camera) return
    if (isDrawable(object) && (object.layers.mask & pass.mask) !== 0 && !object.isPoints && hasSphere(object)) {
      const { x, y, z, radius } = worldSphereOf(object)
      const distance = Math.hypot(x - eye[12], y - eye[13], z - eye[14])
      const isSky = distance < radius && materialsOf(object).every((one) => one.side === BACK_SIDE || !one.depthWrite)
      if (!isSky) census.solids++
      if (!isSky) census.reach = Math.max(census.reach, distance + radius || 0)
    }
    object.children.forEach(visit)
  }
  visit(pass.scene)
  return census
}

/** Those that pass the test, or all if none does. */
function prefer<T>(all: T[], test: (one: T) => unknown): T[] {
  const some = all.filter(test)
  return some.length > 0 ? some : all
}

const isPerspective = ({ camera }: Pass) => (camera as Drawn).isPerspectiveCamera === true

/** The pixels that a pass covers on the page. */
export const areaOf = ({ canvas, share }: Pass): number =>
  canvas.isConnected === false ? 0 : canvas.width * canvas.height * share

/** Which of a frame's passes, in the order of their drawing, shows the world. */
export function worldPassOf(passes: Pass[], incumbent: Pass | undefined): Pass | undefined {
  // A render target is the picture only if something flat then puts it on the canvas.
  const isComposited = ({ canvas }: Pass) =>
    passes.some((pass) => pass.canvas === canvas && pass.onScreen && (pass.isQuad || !isPerspective(pass)))
  let left = passes.filter((pass) => !pass.isQuad && (pass.onScreen || isComposited(pass)))
  // A game may be no more than one rectangle.
  if (left.length === 0 && !incumbent) return passes.find((pass) => pass.onScreen && pass.scene.isScene)

  const largest = Math.max(...left.map(areaOf))
  left = prefer(left, (pass) => areaOf(pass) > largest / 2)
  if (left.length <= 1) return left[0]

  let shown = prefer(left.map(censusOf), ({ solids }) => solids > 0)
  shown = prefer(shown, ({ reach }) => reach > ARMS_LENGTH)
  shown = prefer(shown, ({ pass }) => isPerspective(pass))
  // A world is drawn before what lies over it, and after a distant backdrop, which has less in it.
  const { pass: world } = shown.reduce((first, later) =>
    later.solids > first.solids * (later.reach > first.reach / 8 ? 2 : 8) && isPerspective(later.pass) ? later : first,
  )
  const alike = shown.map(({ pass }) => pass).filter((pass) => pass.scene === world.scene && pass.mask === world.mask)
  const direct = prefer(alike, (pass) => pass.onScreen)
  // Of several cameras into render targets, the player's is the last: the others feed it reflections and depth.
  if (!direct[0].onScreen) return direct.at(-1)
  return direct.find((pass) => pass.camera === incumbent?.camera) ?? direct[0]
}
