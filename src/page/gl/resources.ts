import { isDrawable, materialsOf, texturesOf, type Drawn, type Material } from './three.ts'

type Kind = 'geometries' | 'textures'

/** Counts what has been drawn and not disposed of since, which is what holds the GPU's memory. */
export class Resources {
  readonly #counts: Record<Kind, number> = { geometries: 0, textures: 0 }
  readonly #live = new WeakSet<object>()
  /** The version of each material when its textures were last looked for. */
  readonly #versions = new WeakMap<Material, number>()

  /** A render calls this for the objects that are new, and from time to time for all, so it has to be cheap. */
  note(objects: Drawn[]): void {
    for (const object of objects) {
      this.#hold('geometries', object.geometry)
      if (Array.isArray(object.material)) for (const material of materialsOf(object)) this.#noteMaterial(material)
      else if (object.material) this.#noteMaterial(object.material)
    }
  }

  /** What these scenes show counts too, in view or not, so that the figures do not depend on where the camera has looked. */
  count(scenes: Drawn[]): Record<Kind, number> {
    for (const scene of scenes) {
      for (const texture of [scene.background, scene.environment]) this.#holdTexture(texture)
      scene.traverseVisible((object: Drawn) => {
        if (!isDrawable(object)) return
        this.#hold('geometries', object.geometry)
        for (const texture of materialsOf(object).flatMap(texturesOf)) this.#holdTexture(texture)
      })
    }
    return { ...this.#counts }
  }

  #noteMaterial(material: Material) {
    this.#holdTexture(material.map)
    if (this.#versions.has(material) && this.#versions.get(material) === material.version) return
    this.#versions.set(material, material.version)
    for (const texture of texturesOf(material)) this.#holdTexture(texture)
  }

  /** A render target's texture is never told when the target is disposed of. */
  #holdTexture(texture: Record<string, any> | undefined) {
    if (texture?.isTexture && !texture.isRenderTargetTexture) this.#hold('textures', texture)
  }

  #hold(kind: Kind, resource: Record<string, any> | undefined) {
    if (!resource?.addEventListener || this.#live.has(resource)) return
    this.#live.add(resource)
    this.#counts[kind]++
    resource.addEventListener('dispose', this.#releases[kind])
  }

  readonly #releases = { geometries: this.#releaseOf('geometries'), textures: this.#releaseOf('textures') }

  #releaseOf(kind: Kind) {
    return ({ target }: { target: object }) => {
      if (this.#live.delete(target)) this.#counts[kind]--
    }
  }
}
