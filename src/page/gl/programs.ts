import { FILLED_UNIFORMS, glProgramOf, isThreesOwnShader, materialStateOf, uniformsOf } from '../../three/private.ts'
import type { Tab } from '../tab.ts'
import { createBuilder, variantOf, type Builder, type Setting } from './build-program.ts'
import type { Chunks } from './chunks.ts'
import { sourceOfProgram } from './context.ts'
import { judge, type Mistake } from './glsl/verdict.ts'
import { isIdle } from './hooks.ts'
import { describeDraw, type Drawn, type Material, type Renderer } from './three.ts'
import { fogProblemOf, uniformCheckOf, type UniformCheck } from './uniforms.ts'

/** A material's programs, by variant. They stand until its `needsUpdate` is set. */
interface Built {
  version: number
  programs: Map<number, object>
}

/** What three's shadow pass copies from an object's material to the one that it draws with. */
const SHADOW_SETTINGS = ['map', 'alphaMap', 'alphaTest', 'displacementMap']
const NO_TONE_MAPPING = 0

/** three raises a material's version as it builds for each side of glass. The copy goes on following the original's. */
const copyOf = (material: Material): Material =>
  Object.create(material, { version: { get: () => material.version, set() {} } })

/** Builds the programs that hold GLSL of the game's, and finds the mistakes that Chromium would find in them. */
export class Programs {
  readonly #renderer: Renderer
  readonly #tab: Tab
  readonly #chunks: Chunks
  readonly #builder: Builder
  readonly #built = new WeakMap<object, Built>()
  readonly #checks = new WeakMap<object, UniformCheck>()
  readonly #threesOwn = new WeakMap<Material, boolean>()
  readonly #copies = new WeakMap<Material, Material>()

  constructor(renderer: Renderer, tab: Tab, chunks: Chunks) {
    this.#renderer = renderer
    this.#tab = tab
    this.#chunks = chunks
    this.#builder = createBuilder(renderer)
  }

  get isBuilding(): boolean {
    return this.#builder.isBusy
  }

  /** Whether some of a material's GLSL may be the game's. */
  isCustom(material: Material): boolean {
    if (!material.isShaderMaterial) return this.#chunks.changed > 0 || !isIdle(material.onBeforeCompile)
    if (!this.#threesOwn.has(material)) this.#threesOwn.set(material, isThreesOwnShader(material))
    return !this.#threesOwn.get(material)
  }

  /** Whether any object of a scene may be drawn with the game's GLSL, whatever its own material. */
  areAllCustom({ overrideMaterial }: Drawn): boolean {
    return overrideMaterial ? this.isCustom(overrideMaterial) : this.#chunks.changed > 0
  }

  /** Gives the program that an object is drawn with. Games keep the shader that `onBeforeCompile` gets meanwhile. */
  build(object: Drawn, material: Material, setting: Setting): object {
    const state = materialStateOf(this.#renderer, material)
    const variant = variantOf(this.#renderer, object, setting)
    const built = this.#built.get(state)
    // Before it had a version, a material had a flag that the renderer cleared.
    const isFlagged = material.needsUpdate === true
    const programs =
      built && built.version === material.version && !isFlagged ? built.programs : new Map<number, object>()
    if (!programs.has(variant)) {
      this.#builder.build(object, material, setting)
      if (isFlagged) material.needsUpdate = false
      programs.set(variant, glProgramOf(state))
      this.#built.set(state, { version: material.version, programs })
    }
    return programs.get(variant)!
  }

  /** A draw. It throws where three's does. */
  use(object: Drawn, material: Material, setting: Setting): void {
    const check = this.#check(this.build(object, material, setting), object, material)
    const uniforms = uniformsOf(materialStateOf(this.#renderer, material))
    const problem = fogProblemOf(setting.scene!, material, uniforms) ?? check(uniforms)
    if (problem)
      throw new this.#tab.window.TypeError(`three cannot draw ${describeDraw(object, material)}: ${problem}.`)
  }

  /**
   * Checks a material that three has not come to draw, and that has no callback. A copy stands in for it, since a game
   * may go on changing a material without `needsUpdate` until its first draw.
   */
  checkAhead(object: Drawn, material: Material, setting: Setting): void {
    if (!this.#copies.has(material)) this.#copies.set(material, copyOf(material))
    this.#checkQuietly(object, this.#copies.get(material)!, setting)
  }

  /** Checks the material that an object's shadow is drawn with. */
  checkShadow(object: Drawn, own: Material, depth: Material, setting: Setting): void {
    const { toneMapping } = this.#renderer
    const lent = SHADOW_SETTINGS.filter((name) => own[name] && !depth[name]).map((name) => [name, depth[name]])
    for (const [name] of lent) depth[name] = own[name]
    this.#renderer.toneMapping = NO_TONE_MAPPING
    try {
      this.#checkQuietly(object, depth, setting)
    } finally {
      this.#renderer.toneMapping = toneMapping
      Object.assign(depth, Object.fromEntries(lent))
    }
  }

  /** For a draw that three may never make, so that what it would throw is not thrown at the game. */
  #checkQuietly(object: Drawn, material: Material, setting: Setting) {
    let program
    try {
      program = this.build(object, material, setting)
    } catch (error) {
      const [message, chunk] = /Can not resolve #include <(.*)>/.exec(String(error)) ?? []
      if (!message) return
      const stage = material.vertexShader?.includes(`<${chunk}>`) ? 'vertex' : 'fragment'
      return this.#report(object, material, { stage, message, lines: [`#include <${chunk}>`] })
    }
    this.#check(program, object, material)
  }

  #check(program: object, object: Drawn, material: Material): UniformCheck {
    let check = this.#checks.get(program)
    if (check) return check
    const { mistake, uniforms } = judge(sourceOfProgram(program))
    check = uniformCheckOf(uniforms.filter(({ name }) => !FILLED_UNIFORMS.test(name)))
    this.#checks.set(program, check)
    if (mistake && !this.#isForLackOfClipping(mistake, material)) this.#report(object, material, mistake)
    return check
  }

  /** In most versions, three's `compile` leaves out the clipping planes that its `render` would declare. */
  #isForLackOfClipping({ message }: Mistake, material: Material): boolean {
    const isClipped = this.#renderer.clippingPlanes.length > 0 || material.clippingPlanes?.length > 0
    return isClipped && /'(clippingPlanes|vClipPosition)'/.test(message)
  }

  #report(object: Drawn, material: Material, mistake: Mistake) {
    this.#tab.faults.add({ kind: 'shader', drawn: describeDraw(object, material), ...mistake })
  }
}
