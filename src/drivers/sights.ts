import { sceneHash } from '../world/hash.ts'
import { sceneMetrics } from '../world/metrics.ts'
import { sha256 } from '../world/sha256.ts'
import { isInView } from './aim/in-view.ts'
import { sightTest } from './aim/index.ts'
import type { Game } from './game.ts'
import { bodyOf, locate, objectOf, objectsOf, spotsOf } from './locate.ts'
import type { Run } from './run.ts'
import type { Target } from './target.ts'
import { velocityOf } from './velocity/index.ts'
import { didYouMean, show } from '../text/wording.ts'

type Sights = Pick<
  Game,
  'find' | 'findAll' | 'spots' | 'positionOf' | 'velocityOf' | 'distanceTo' | 'canSee' | 'text' | 'hash' | 'metrics'
>

/** The drivers that only look. */
export function createSights(run: Run): Sights {
  return {
    find: (target) => run.look(() => objectOf(run, target)),
    findAll: (target) => run.look(() => objectsOf(run, target)),
    spots: (target, options) => run.look(() => spots(run, target, options)),
    positionOf: (target) => run.look(() => (target === undefined ? bodyOf(run) : locate(run, target)).position.clone()),
    velocityOf: (target) => run.look(() => velocityOf(run, target)),
    distanceTo: (target) =>
      run.look(() => {
        const [from, to] = [bodyOf(run).position, locate(run, target).position]
        return Math.hypot(to.x - from.x, to.z - from.z)
      }),
    canSee: (target) => run.look(() => isInView(run, locate(run, target))),
    text: (selector) => run.look(() => textOf(run.page.document, selector)),
    hash: () => run.look(() => hashOf(run)),
    metrics: () => run.look(() => ({ ...sceneMetrics(run.view.scene), ...run.page.countLive() })),
  }
}

function spots(run: Run, target: Target, { reach = Infinity, inSight = false } = {}) {
  if (!(reach >= 0)) throw new Error(`\`reach\` is a distance, not ${show(reach)}.`)
  const from = bodyOf(run).position
  const near = spotsOf(run, target).filter((spot) => spot.position.distanceTo(from) <= reach)
  if (!inSight) return near
  const sees = sightTest(run)
  return near.filter((spot) => sees(locate(run, spot)))
}

function textOf(document: Document, selector: string): string {
  const element = document.querySelector(selector)
  if (element) return element.textContent.replaceAll(/\s+/g, ' ').trim()
  const ids = [...document.querySelectorAll('[id]')].map(({ id }) => `#${id}`)
  throw new Error(`No element matches ${show(selector)}.${didYouMean(selector, ids)}`)
}

/** Users store this, so what goes into version 1 never changes. */
export function hashOf(run: Run): string {
  const { view } = run.page.renders
  // A first-person camera is often outside the scene, and is the one thing that moves.
  const parts = [
    view && sceneHash(view.scene),
    view && !view.camera.parent && sceneHash(view.camera),
    run.page.randomDraws,
  ]
  return `g1-${sha256(JSON.stringify(parts)).slice(0, 32)}`
}
