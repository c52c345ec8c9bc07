import type { Object3D } from 'three'
import { sceneMetrics } from '../../world/metrics.ts'
import { picture } from '../../world/picture/index.ts'
import { restoreScene } from '../../world/snapshot/restore.ts'
import type { SceneSnapshot } from '../../world/snapshot/take.ts'
import { NO_PICTURE, type Notes } from './notes.ts'
import type { Snapshot } from './snapshot.ts'
import type { Shot, TraceHost } from './trace.ts'

/** What one filmstrip may cost. */
const MOST_MILLISECONDS = 5000
const MOST_BYTES = 4_000_000
const MOST_TRIANGLES = 5_000_000
/** The longer side of a picture, in pixels. */
const SIDE = 480
const LAST_SIDE = 800

/**
 * The snapshots that deserve a picture, those that matter most first: the last, and then by turns a beat's end and the
 * one nearest to a moment. `snapshots` are in order of time, and `moments` in order of worth.
 */
export function chooseSnapshots(snapshots: Snapshot[], moments: number[]): Snapshot[] {
  const beatEnds = snapshots.filter(({ endOf }) => endOf !== undefined).reverse()
  // Of two at one tick, the later may be a beat's end.
  const nearestTo = (tick: number) =>
    snapshots.reduce((best, one) => (Math.abs(one.tick - tick) <= Math.abs(best.tick - tick) ? one : best))
  const chosen = new Set([snapshots.at(-1)!])
  for (let turn = 0; turn < Math.max(beatEnds.length, moments.length); turn++) {
    if (turn < beatEnds.length) chosen.add(beatEnds[turn])
    if (turn < moments.length) chosen.add(nearestTo(moments[turn]))
  }
  return [...chosen]
}

/** Draws as many of `chosen` as the budget pays for, from the front. The shots are in the order of `snapshots`. */
export async function drawFilm(
  snapshots: Snapshot[],
  chosen: Snapshot[],
  { notes, host }: { notes: Notes; host: TraceHost },
): Promise<Shot[]> {
  const pngs = new Map<Snapshot, Uint8Array | undefined>()
  const elapsed = host.startStopwatch()
  let bytes = 0
  for (const snapshot of chosen) {
    if (elapsed() > MOST_MILLISECONDS || bytes > MOST_BYTES) break
    const { scene } = snapshot
    const side = snapshot === snapshots.at(-1) ? LAST_SIDE : SIDE
    const png = scene && (await notes.attempt(NO_PICTURE, () => draw(scene, side, notes)))
    pngs.set(snapshot, png)
    bytes += png?.length ?? 0
  }

  const shots: Shot[] = []
  for (const snapshot of snapshots) {
    const { tick, endOf } = snapshot
    const hud = snapshot.hud.map(({ text, selector }) => ({ text, selector }))
    const shot = { tick, endOf, hud, png: pngs.get(snapshot) }
    const isNeeded = endOf !== undefined || snapshot === snapshots.at(-1)
    const isNews = pngs.has(snapshot) && (shot.png || hud.length > 0) && !looksAlike(shot, shots.at(-1))
    if (isNeeded || isNews) shots.push(shot)
  }
  return shots
}

/** A scene that would take minutes to draw is refused. */
export function refuseHugeScene(scene: Object3D): void {
  if (sceneMetrics(scene).triangles <= MOST_TRIANGLES) return
  throw new Error(`the scene has more than ${MOST_TRIANGLES / 1e6} million triangles`)
}

function draw(snapshot: SceneSnapshot, side: number, notes: Notes): Promise<Uint8Array> {
  const { scene, reading, lost } = restoreScene(snapshot)
  refuseHugeScene(scene)
  if (lost > 0) notes.add('An object is left out of some pictures', 'the game reshaped it before they were drawn')
  const { elements } = snapshot.viewpoint.projectionMatrix
  const isTall = Math.abs(elements[0]) > Math.abs(elements[5])
  return picture(scene, snapshot.viewpoint, { reading, [isTall ? 'height' : 'width']: side })
}

function looksAlike(shot: Shot, other: Shot | undefined): boolean {
  if (!other || shot.png?.length !== other.png?.length) return false
  const textOf = ({ hud }: Shot) => hud.map(({ text }) => text).join('\n')
  const hasSamePixels = !shot.png || shot.png.every((byte, at) => byte === other.png![at])
  return hasSamePixels && textOf(shot) === textOf(other)
}
