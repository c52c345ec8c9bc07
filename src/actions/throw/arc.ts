import { Vector3 } from 'three'
import { pitchOf, wrap, yawOf } from '../../drivers/aim/angles.ts'
import type { Line } from '../../drivers/aim/view.ts'

export interface Sample {
  time: number
  at: Vector3
}

/** How a game throws, as seen from the line of the aim. */
export interface Arc {
  speed: number
  gravity: number
  /** The share of its speed over the ground that it loses in a second. */
  drag: number
  /** Radians by which it leaves above, and to the left of, the aim. */
  lift: number
  veer: number
  /** Where it leaves from: ahead of the aim's origin, above it and to its left. */
  start: { ahead: number; up: number; left: number }
}

const level = (vector: Vector3) => vector.clone().setY(0)

/** The stretches of a track between bounces: those over which the velocity changes smoothly. */
function stretchesOf(samples: Sample[]): Sample[][] {
  const velocity = (i: number) =>
    samples[i].at
      .clone()
      .sub(samples[i - 1].at)
      .divideScalar(samples[i].time - samples[i - 1].time)
  const stretches = [samples.slice(0, 2)]
  for (let i = 2; i < samples.length; i++) {
    const [before, now] = [velocity(i - 1), velocity(i)]
    const speed = level(before).length()
    const smooth = level(now).distanceTo(level(before)) < 0.12 * speed && now.y - before.y < 0.1 * speed
    if (smooth) stretches.at(-1)!.push(samples[i])
    else stretches.push([samples[i - 1], samples[i]])
  }
  return stretches
}

/** The arc of a flight that was watched, or nothing if too little of it was free. */
export function fitArc(samples: Sample[], aim: Line): Arc | undefined {
  const flight = stretchesOf(samples).find((stretch) => stretch.length > 2)
  if (!flight) return undefined
  const [first, middle, last] = [flight[0], flight[flight.length >> 1], flight.at(-1)!]
  const slope = (a: Sample, b: Sample) =>
    b.at
      .clone()
      .sub(a.at)
      .divideScalar(b.time - a.time)
  const [early, late] = [slope(first, middle), slope(middle, last)]
  const between = (last.time - first.time) / 2
  const gravity = Math.max(0, (early.y - late.y) / between)
  const drag = Math.max(0, Math.log(level(early).length() / level(late).length()) / between)
  const back = (middle.time - first.time) / 2
  const velocity = level(early)
    .multiplyScalar(Math.exp(drag * back))
    .setY(early.y + gravity * back)
  const ahead = level(aim.direction).normalize()
  const start = first.at.clone().sub(aim.origin)
  // Traced back to beside the eye, so that the start does not depend on the pitch of this throw.
  const since = Math.max(0, start.dot(ahead) / velocity.dot(ahead))
  start.addScaledVector(velocity, -since).y -= (gravity * since * since) / 2
  velocity.y += gravity * since
  const arc = {
    speed: velocity.length(),
    gravity,
    drag,
    lift: pitchOf(velocity) - pitchOf(aim.direction),
    veer: wrap(yawOf(velocity) - yawOf(aim.direction)),
    start: { ahead: start.dot(ahead), up: start.y, left: start.x * ahead.z - start.z * ahead.x },
  }
  return Number.isFinite(arc.speed + gravity + drag) ? arc : undefined
}

/** Seconds to cover this much ground when aimed at this pitch. Infinity if it never does. */
export function timeOver(arc: Arc, pitch: number, distance: number): number {
  const time = (distance - arc.start.ahead) / (arc.speed * Math.cos(pitch + arc.lift))
  if (!(time > 0)) return Infinity
  if (arc.drag < 1e-6) return time
  return arc.drag * time < 1 ? -Math.log(1 - arc.drag * time) / arc.drag : Infinity
}

/** The height over the aim's origin at which it passes, this far out. */
export function heightAt(arc: Arc, pitch: number, distance: number): number {
  const time = timeOver(arc, pitch, distance)
  if (time === Infinity) return -Infinity
  return arc.start.up + arc.speed * Math.sin(pitch + arc.lift) * time - (arc.gravity * time * time) / 2
}

const STEP = 0.002

/** The lowest pitch that carries to `offset` from the aim's origin. Nothing if it is out of range. */
export function pitchFor(arc: Arc, offset: Vector3): number | undefined {
  const distance = level(offset).length()
  for (let pitch = -1.5; pitch < 1.5; pitch += STEP)
    if (heightAt(arc, pitch, distance) >= offset.y) return pitch - STEP / 2
  return undefined
}

/** The way to aim. Out of range, it is the way that goes farthest. */
export function wayFor(arc: Arc, offset: Vector3): Vector3 {
  const pitch = pitchFor(arc, offset) ?? Math.PI / 4 - arc.lift
  const yaw = yawOf(offset) - arc.veer - Math.atan2(arc.start.left, level(offset).length())
  return new Vector3(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch))
}
