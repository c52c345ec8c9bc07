// All that we use of three beyond its documented API. tests/synthetic/gl/private.test.ts holds it to each version.

type Loose = Record<string, any>

/** The global to which every version and build of three announces its renderers and scenes. */
export const DEVTOOLS = '__THREE_DEVTOOLS__'

export interface ThreeListener {
  /** A copy of three is being evaluated. */
  onLoad(): void
  /** A copy of three has been evaluated, and nothing has used it yet. */
  onExports(three: Loose): void
  /** These two are called at the end of the object's constructor. */
  onScene(): void
  onRenderer(renderer: Loose): void
}

/** The globals that a page needs for `listener` to hear from three. */
export function globalsToHear(listener: ThreeListener): object {
  function dispatchEvent({ type, detail }: CustomEvent) {
    if (type === 'register') listener.onLoad()
    if (type === 'exports') listener.onExports(detail)
    if (type !== 'observe') return
    if (detail.isScene) listener.onScene()
    if (detail.domElement && typeof detail.render === 'function') listener.onRenderer(detail)
  }
  return { [DEVTOOLS]: { dispatchEvent } }
}

/** three does not announce its exports, so the loader that evaluates it does. */
export function announceExports(global: Loose, three: Loose): void {
  global[DEVTOOLS]?.dispatchEvent({ type: 'exports', detail: three })
}

type RenderScene = (scene: any, camera: any, ...rest: unknown[]) => unknown

/** A `WebGPURenderer`'s `render` and `renderAsync` both end in one method. This replaces it. */
export function replaceRenderScene(renderer: Loose, replace: (original: RenderScene) => RenderScene): void {
  renderer._renderScene = replace(renderer._renderScene.bind(renderer))
}

/** What a `WebGLRenderer` keeps for a material. It is a new object once the material has been disposed of. */
export interface MaterialState {
  /** The uniforms that are sent to the GPU, with those that `onBeforeCompile` added. */
  uniforms: Loose
}

export const materialStateOf = (renderer: Loose, material: object): MaterialState => renderer.properties.get(material)

/** Old versions keep them with the shader. */
export const uniformsOf = (state: MaterialState): Loose => state.uniforms ?? (state as Loose).shader.uniforms

/** The `WebGLProgram` that was last built for a material. */
export function glProgramOf(state: MaterialState): object {
  const { currentProgram, program } = state as Loose
  return (currentProgram ?? program).program
}

const OWN_SHADER_NAMES = /^(PMREM|Background)?(SphericalGaussianBlur|GGX\w+|(Equirectangular|Cubemap)ToCube(UV|map))$/

/** Whether a `ShaderMaterial` is one with which three makes an environment map. Old versions name them by `type`. */
export function isThreesOwnShader({ name, type }: Loose): boolean {
  return [name, type].some((one) => one === 'CubemapFromEquirect' || OWN_SHADER_NAMES.test(one))
}

/** The uniforms whose values the renderer fills in from the scene's lights and clipping planes. */
export const FILLED_UNIFORMS =
  /^(ambientLightColor|lightProbe|clippingPlanes|ltc_\d|probes[A-Z]\w*|(sun|directional|spot|point|rectArea|hemisphere)(Light|Shadow)\w+)$/

export interface Batch {
  /** Each geometry's stretch of the shared one. */
  ranges: { start: number; count: number }[]
  members: { visible: boolean; active: boolean; geometryIndex: number }[]
  matrices: Float32Array
  colours: Float32Array | undefined
}

/** No public method lists a `BatchedMesh`'s live instances, and the private fields were renamed in r166 and r170. */
export function batchOf(mesh: Loose): Batch {
  const ranges = mesh._geometryInfo ?? mesh._drawRanges
  const members =
    mesh._instanceInfo ??
    mesh._drawInfo ??
    mesh._visibility?.map((visible: boolean, i: number) => ({ visible, active: mesh._active[i], geometryIndex: i }))
  if (!ranges || !members) throw new Error(`cannot read the BatchedMesh "${mesh.name}" of this version of three`)
  return { ranges, members, matrices: mesh._matricesTexture.image.data, colours: mesh._colorsTexture?.image.data }
}

/** A `BatchedMesh` keeps its instances' matrices in a texture, which `setMatrixAt` flags. */
export const batchVersionOf = (mesh: Loose): number => mesh._matricesTexture.version

/** How many indices a `BatchedMesh` draws, once its `onBeforeRender` has culled its instances. */
export function drawnCountOfBatch(mesh: Loose): number {
  const counts: Int32Array = mesh._multiDrawCounts.subarray(0, mesh._multiDrawCount)
  return counts.reduce((sum, count) => sum + count, 0)
}

/** Every `WebGLRenderer` of an old three sets this early in its constructor, and nothing else has such a member. */
const OLD_RENDERER_MARK = 'maxMorphNormals'

/** `onBegun` is called inside the constructor, and `onMade` when `render` is first read, or else in a microtask. */
interface OldRendererListener {
  onBegun(): void
  onMade(renderer: Loose): void
}

const oldRendererListeners = new WeakMap<object, OldRendererListener>()

/** three did not announce its renderers until about r105. */
export function hearUnannouncedRenderers(global: Loose, listener: OldRendererListener): void {
  oldRendererListeners.set(global, listener)
}

/** Once for each realm, since a change to `Object.prototype` undoes all that V8 has optimised there. */
export function markUnannouncedRenderers(global: Loose): void {
  const plain = (value: unknown) => ({ value, writable: true, enumerable: true, configurable: true })

  function awaitRender(renderer: Loose, listener: OldRendererListener) {
    let [render, isMade]: [unknown, boolean] = [undefined, false]
    function finish() {
      if (isMade || !render) return render
      isMade = true
      Object.defineProperty(renderer, 'render', plain(render))
      listener.onMade(renderer)
      return renderer.render
    }
    const set = (given: unknown) => {
      if (render) finish()
      if (isMade) renderer.render = given
      else render = given
    }
    Object.defineProperty(renderer, 'render', { configurable: true, get: finish, set })
    void Promise.resolve().then(finish)
  }

  Object.defineProperty(global.Object.prototype, OLD_RENDERER_MARK, {
    configurable: true,
    set(this: Loose, value: unknown) {
      Object.defineProperty(this, OLD_RENDERER_MARK, plain(value))
      const listener = oldRendererListeners.get(global)
      if (!this.domElement || !listener) return
      listener.onBegun()
      awaitRender(this, listener)
    },
  })
}
