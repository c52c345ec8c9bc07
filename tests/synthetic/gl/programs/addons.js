// Cases of three's own addons, in the form of cases.js.
import * as THREE from 'three'
import { CSM } from 'three/addons/csm/CSM.js'
import { OutlineEffect } from 'three/addons/effects/OutlineEffect.js'
import { Line2 } from 'three/addons/lines/Line2.js'
import { LineGeometry } from 'three/addons/lines/LineGeometry.js'
import { LineMaterial } from 'three/addons/lines/LineMaterial.js'
import { GPUComputationRenderer } from 'three/addons/misc/GPUComputationRenderer.js'
import { Lensflare, LensflareElement } from 'three/addons/objects/Lensflare.js'
import { Reflector } from 'three/addons/objects/Reflector.js'
import { Sky } from 'three/addons/objects/Sky.js'
import { Water } from 'three/addons/objects/Water.js'
import { AfterimagePass } from 'three/addons/postprocessing/AfterimagePass.js'
import { BokehPass } from 'three/addons/postprocessing/BokehPass.js'
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { FilmPass } from 'three/addons/postprocessing/FilmPass.js'
import { FXAAPass } from 'three/addons/postprocessing/FXAAPass.js'
import { GlitchPass } from 'three/addons/postprocessing/GlitchPass.js'
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js'
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js'
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js'
import { RenderPixelatedPass } from 'three/addons/postprocessing/RenderPixelatedPass.js'
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js'
import { SMAAPass } from 'three/addons/postprocessing/SMAAPass.js'
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js'
import { CopyShader } from 'three/addons/shaders/CopyShader.js'

const size = new THREE.Vector2(64, 64)
const plane = () => new THREE.PlaneGeometry(4, 4)
const texture = () => Object.assign(new THREE.DataTexture(new Uint8Array(4), 1, 1), { needsUpdate: true })

const adding = (make) => (stage) => stage.scene.add(make(stage))
const composing = (make) => (stage) => {
  const composer = new EffectComposer(stage.renderer)
  for (const pass of [new RenderPass(stage.scene, stage.camera), make(stage), new OutputPass()]) composer.addPass(pass)
  composer.render()
}

function water({ scene, sun, renderer }) {
  scene.fog = new THREE.Fog(0)
  sun.castShadow = renderer.shadowMap.enabled = true
  return new Water(plane(), { waterNormals: texture(), fog: true })
}

function flare() {
  const lensflare = new Lensflare()
  lensflare.addElement(new LensflareElement(texture()))
  return lensflare
}

function simulate({ renderer }) {
  const gpu = new GPUComputationRenderer(4, 4, renderer)
  const source = 'void main() { gl_FragColor = texture2D(heat, gl_FragCoord.xy / resolution.xy); }'
  const heat = gpu.addVariable('heat', source, gpu.createTexture())
  gpu.setVariableDependencies(heat, [heat])
  gpu.init()
  gpu.compute()
}

function cascade({ scene, camera, mesh, renderer }) {
  renderer.shadowMap.enabled = true
  const csm = new CSM({ camera, parent: scene, shadowMapSize: 16 })
  csm.setupMaterial((mesh.material = new THREE.MeshPhongMaterial()))
  csm.update()
}

const brokenPass = () => new ShaderPass({ ...CopyShader, fragmentShader: 'void main() { gl_FragColor = inAPass; }' })

export const cases = [
  ['Water', 'ok', adding(water)],
  ['Sky', 'ok', adding(() => new Sky())],
  ['Reflector', 'ok', adding(() => new Reflector(plane()))],
  ['Lensflare', 'ok', adding(flare)],
  ['Line2', 'ok', adding(() => new Line2(new LineGeometry().setPositions([0, 0, 0, 1, 1, 1]), new LineMaterial()))],
  ['GPUComputationRenderer', 'ok', simulate],
  ['OutlineEffect', 'ok', ({ renderer, scene, camera }) => new OutlineEffect(renderer).render(scene, camera)],
  ['UnrealBloomPass', 'ok', composing(() => new UnrealBloomPass(size, 1, 1, 1))],
  ['OutlinePass', 'ok', composing(({ scene, camera, mesh }) => new OutlinePass(size, scene, camera, [mesh]))],
  ['BokehPass', 'ok', composing(({ scene, camera }) => new BokehPass(scene, camera, {}))],
  ['RenderPixelatedPass', 'ok', composing(({ scene, camera }) => new RenderPixelatedPass(2, scene, camera))],
  ...[AfterimagePass, FilmPass, FXAAPass, GlitchPass, SMAAPass].map((Pass) => [
    Pass.name,
    'ok',
    composing(() => new Pass()),
  ]),
  ['a pass with a mistake', 'shader', composing(brokenPass)],
  // It changes three's chunks for good, so it comes last.
  ['CSM', 'ok', cascade],
]
