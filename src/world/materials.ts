import type { Material, Mesh, Object3D } from 'three'

/** A game's own subclass of `Group` may have a `geometry` and a `material` too, which nothing draws. */
export function isDrawable(object: Object3D): boolean {
  return 'isMesh' in object || 'isSprite' in object || 'isLine' in object || 'isPoints' in object
}

export function materialsOf(object: Object3D): (Material | undefined)[] {
  if (!isDrawable(object)) return []
  const { material } = object as Mesh
  return Array.isArray(material) ? material : [material]
}

/** Whether drawing with it leaves a mark. Games hide hit boxes in each of these three ways. */
export function shows(material: Material | undefined): material is Material {
  return !!material?.visible && material.colorWrite && !(material.transparent && material.opacity <= 0)
}

/** 1 if the anticlockwise face is drawn, -1 if the other is, and 0 if both are. */
export type Facing = 1 | -1 | 0

const facings: Facing[] = [1, -1, 0]

export function facingOf(material: Material | undefined): Facing {
  return facings[material?.side ?? 0] ?? 0
}
