import type { Object3D, Vector3 } from 'three'

/** The same angle, between -π and π. */
export const wrap = (angle: number): number => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI))

/** As three's `rotation.y`: 0 along -Z, and growing to the left. */
export const yawOf = ({ x, z }: Vector3): number => Math.atan2(-x, -z)

/** Its X axis stays level whether the model was built with Y up or with Z up. */
export const yawOfObject = ({ matrixWorld: { elements } }: Object3D): number => Math.atan2(-elements[2], elements[0])

/** Above the horizon. */
export const pitchOf = ({ x, y, z }: Vector3): number => Math.atan2(y, Math.hypot(x, z))

export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value))
