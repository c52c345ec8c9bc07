import type { Camera, Scene } from 'three'
import type { RenderPass, View } from '../page.ts'
import { isDrawable, texturesOf, vertexCountOf, type Drawn, type Renderer } from './three.ts'

export interface Pass extends RenderPass {
  /** Whether it first wiped the whole canvas. */
  wipes: boolean
}

const CUBE_UV_MAPPINGS = [306, 307]
const MOST_QUAD_VERTICES = 6
/** A render target that is not of the canvas's shape is a map or a monitor more likely than the whole picture. */
const ODD_TARGET_SHARE = 0.25

const rectangle = {
  width: 0,
  height: 0,
  copy({ z, w }: { z: number; w: number }) {
    this.width = z
    this.height = w
    return this
  },
  set(width: number, height: number) {
    return this.copy({ z: width, w: height })
  },
}

const areaOf = ({ width, height }: typeof rectangle) => width * height

function shareOf(renderer: Renderer, target: Record<string, any> | null): number {
  const { width, height } = renderer.getSize(rectangle)
  if (target) return Math.abs((target.width * height) / (target.height * width) - 1) < 0.1 ? 1 : ODD_TARGET_SHARE
  // Before r102, only the viewport in the canvas's own pixels could be read.
  if (!renderer.getViewport) {
    const { z, w } = renderer.getCurrentViewport()
    return Math.min(1, (z * w) / areaOf(renderer.domElement)) || 0
  }
  const viewport = areaOf(renderer.getViewport(rectangle))
  const scissor = renderer.getScissorTest() ? areaOf(renderer.getScissor(rectangle)) : Infinity
  return Math.min(1, Math.min(viewport, scissor) / (width * height)) || 0
}

function isQuad(scene: Drawn, camera: Drawn): boolean {
  if (scene.isQuadMesh) return true
  if (scene.children.length > 2 || scene.children.some((child) => child.children.length > 0)) return false
  const [mesh, other] = ([scene, ...scene.children] as Drawn[]).filter((object) => !object.isCamera && !object.isScene)
  if (!mesh || other || !isDrawable(mesh)) return false
  if (!mesh.geometry || vertexCountOf(mesh.geometry) > MOST_QUAD_VERTICES) return false
  if (mesh === scene) return true
  const { material } = mesh
  if (camera.isPerspectiveCamera) return material.isShaderMaterial === true && !mesh.frustumCulled
  return material.isShaderMaterial === true || texturesOf(material).some((map) => !map.image?.src)
}

/** Describes the render that is about to be made. Undefined for one that makes an environment map. */
export function passOf(renderer: Renderer, scene: Drawn, camera: Camera): Pass | undefined {
  const target = renderer.getRenderTarget()
  if (target && (camera.parent?.type === 'CubeCamera' || CUBE_UV_MAPPINGS.includes(target.texture?.mapping))) return
  const share = shareOf(renderer, target)
  return {
    scene: scene as Scene,
    camera: (camera as Drawn).cameras?.[0] ?? camera,
    canvas: renderer.domElement,
    mask: camera.layers.mask,
    onScreen: !target,
    share,
    wipes: !target && share === 1 && renderer.autoClear && renderer.autoClearColor,
    isQuad: isQuad(scene, camera),
  }
}

export const isSameView = (a: View, b: View): boolean =>
  a.scene === b.scene && a.camera === b.camera && a.canvas === b.canvas

export const isSamePass = (a: Pass, b: Pass): boolean =>
  isSameView(a, b) && a.mask === b.mask && a.onScreen === b.onScreen && a.share === b.share
