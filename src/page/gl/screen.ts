import type { View } from '../page.ts'
import { isSameView, type Pass } from './passes.ts'
import { materialsOf, texturesOf, type Drawn } from './three.ts'

/** False only if this frame drew the view into a render target, and drew nothing on its canvas that could show one. */
export function reachesScreen(view: View, frame: readonly Pass[]): boolean {
  const own = frame.filter((pass) => isSameView(pass, view))
  if (own.length === 0 || own.some((pass) => pass.onScreen)) return true
  return frame.some(
    (pass) => pass.onScreen && pass.canvas === view.canvas && (pass.isQuad || mayShowTarget(pass.scene)),
  )
}

/** Before r137 a render target's texture had no flag, and an image that was only a size. */
const isOfTarget = ({ isRenderTargetTexture, image }: Record<string, any>) =>
  isRenderTargetTexture === true || !(image?.src || image?.data || image?.getContext || image?.close)

function mayShowTarget(scene: Drawn): boolean {
  let may = scene.background?.isTexture === true && isOfTarget(scene.background)
  scene.traverseVisible((object) => {
    for (const material of materialsOf(object)) {
      // What a shader of the game's own reads cannot be told.
      may ||= material.isShaderMaterial || material.isNodeMaterial || texturesOf(material).some(isOfTarget)
    }
  })
  return Boolean(may)
}
