import type { Run } from '../../drivers/run.ts'
import { mapCamera, picture, type MapView } from '../../world/picture/index.ts'
import { refuseHugeScene } from './film.ts'
import { headingsOf } from './headings.ts'
import type { Pixel, TraceMap } from './trace.ts'
import type { Footstep, Plan, Track } from './track.ts'

const WIDTH = 800
const HEIGHT = 500
/** A failed beat that spans less of the map than this gets a closer one. */
const SMALL = 1 / 12
/** A stride this many times longer than those on either side is no walk. */
const LEAP = 8

type Place = { x: number; y: number; z: number }

/** The level as it stands, with the track on it. `beatBegan` is the first tick of the last beat. */
export async function mapsOf(run: Run, track: Track, beatBegan: number, failed: boolean): Promise<TraceMap[]> {
  const scene = run.page.renders.view?.scene
  if (!scene) return []
  refuseHugeScene(scene)
  const at = track.footsteps.at(-1)
  const body = run.measures.body?.object
  const footsteps = pathOf(track.footsteps)

  function placesSince(tick: number): Place[] {
    const planned = track.plans.filter(({ to }) => to >= tick).flatMap(placesOf)
    // The roof is cut away above the highest place, which should be on the storey where the run ended.
    const levelled = (place: Place) => ({ x: place.x, y: at?.y ?? place.y, z: place.z })
    const walked = footsteps.filter((footstep) => footstep.tick >= tick)
    return [...walked.map((one) => (one.tick >= beatBegan ? one : levelled(one))), ...planned.map(levelled)]
  }

  const frame = (include: Place[]) =>
    mapCamera(scene, { at, include, aspect: WIDTH / HEIGHT, skip: (object) => object === body })
  const all = placesSince(0)
  const views = [{ from: 0, view: frame(spanOf(all) > 0 ? all : []) }]
  const latest = placesSince(beatBegan)
  const share = spanOf(latest) * scaleOf(views[0].view)
  if (failed && beatBegan > 0 && share > 0 && share < SMALL) {
    const view = frame(latest)
    if (scaleOf(view) > 3 * scaleOf(views[0].view)) views.push({ from: beatBegan, view })
  }

  const maps: TraceMap[] = []
  for (const { from, view } of views) {
    const png = await picture(scene, view, { width: WIDTH, height: HEIGHT })
    maps.push({ from, width: WIDTH, height: HEIGHT, png, ...overlay(view, footsteps, track.plans) })
  }
  return maps
}

function overlay(view: MapView, footsteps: ReturnType<typeof pathOf>, plans: Plan[]) {
  const pixel = (place: Place): Pixel => {
    const { x, y } = view.locate(place)
    return { x: Math.round(x * WIDTH * 10) / 10, y: Math.round(y * HEIGHT * 10) / 10 }
  }
  return {
    path: footsteps.map((footstep) => {
      const { tick, facing, leaps } = footstep
      return { ...pixel(footstep), tick, leaps, facing: Math.round((facing * 180) / Math.PI) }
    }),
    plans: plans.map(({ from, to, intent: { route = [], target, blocker } }) => ({
      from,
      to,
      route: route.map(pixel),
      target: target && pixel(target),
      blocker: blocker && { ...pixel(blocker.position), label: blocker.label },
    })),
  }
}

function pathOf(footsteps: Footstep[]) {
  const strideTo = (index: number) => {
    const from = footsteps[index - 1]
    const to = footsteps[index]
    return from && to ? Math.hypot(to.x - from.x, to.z - from.z) : 0
  }
  const least = spanOf(footsteps) / 10
  const leaps = (index: number) =>
    strideTo(index) > Math.max(least, LEAP * strideTo(index - 1), LEAP * strideTo(index + 1))
  const headings = headingsOf(footsteps)
  return footsteps.map((footstep, index) => ({ ...footstep, facing: headings[index], leaps: leaps(index) }))
}

const placesOf = ({ intent: { route = [], target, blocker } }: Plan): Place[] =>
  [...route, target, blocker?.position].filter((place) => place !== undefined)

/** The share of a map's width that one world unit takes. */
const scaleOf = (view: MapView) => view.projectionMatrix.elements[0] / 2

function spanOf(places: Place[]): number {
  const along = (axis: 'x' | 'z') =>
    places.reduce((most, place) => Math.max(most, place[axis]), -Infinity) -
    places.reduce((least, place) => Math.min(least, place[axis]), Infinity)
  return Math.max(along('x'), along('z'), 0)
}
