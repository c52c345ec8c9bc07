import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { makeSite, modulePage, resultOf } from './sites.ts'

const asset = (name: string) => readFileSync(new URL(`assets/${name}`, import.meta.url))

const wedgePage = (setUp: string) =>
  modulePage(`
    import { Box3 } from 'three'
    import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
    import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
    import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
    const loader = new GLTFLoader()
    ${setUp}
    const wedge = (await loader.loadAsync('wedge.glb')).scene.getObjectByName('wedge')
    window.result = [wedge.geometry.index.count, new Box3().setFromObject(wedge).max.round().toArray()]`)

test.each([
  ['Draco, with the decoder beside the loader', 'draco', 'loader.setDRACOLoader(new DRACOLoader())'],
  [
    "Draco, with the decoder on Google's CDN",
    'draco',
    `loader.setDRACOLoader(new DRACOLoader().setDecoderPath('https://www.gstatic.com/draco/versioned/decoders/1.5.7/'))`,
  ],
  ['meshopt', 'meshopt', 'loader.setMeshoptDecoder(MeshoptDecoder)'],
  ['meshopt, in workers', 'meshopt', 'MeshoptDecoder.useWorkers(2); loader.setMeshoptDecoder(MeshoptDecoder)'],
])('GLTFLoader decodes %s', async (_, kind, setUp) => {
  const files = { 'index.html': wedgePage(setUp), 'wedge.glb': asset(`wedge-${kind}.glb`) }
  expect(await resultOf(files)).toEqual([12, [4, 4, 4]])
})

test('KTX2Loader transcodes a Basis texture', async () => {
  const page = modulePage(`
    import { WebGLRenderer } from 'three'
    import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'
    const { image, mipmaps } = await new KTX2Loader().detectSupport(new WebGLRenderer()).loadAsync('red.ktx2')
    window.result = [image.width, image.height, mipmaps[0].data.some(Boolean)]`)
  expect(await resultOf({ 'index.html': page, 'red.ktx2': asset('red.ktx2') })).toEqual([8, 8, true])
})

const SCENE = `
  import { Canvas } from '@react-three/fiber'
  import { Physics, RigidBody } from '@react-three/rapier'
  import { Suspense, useEffect, useRef, useState } from 'react'
  import { createRoot } from 'react-dom/client'

  function Yard({ onLand }) {
    const ball = useRef(null)
    useEffect(() => addEventListener('keydown', () => ball.current.setLinvel({ x: 0, y: 5 + Math.random(), z: 0 }, true)), [])
    return (
      <>
        <RigidBody ref={ball} colliders="ball" position={[0, 3, 0]} onCollisionEnter={onLand}>
          <mesh name="ball"><sphereGeometry args={[0.5]} /></mesh>
        </RigidBody>
        <RigidBody type="fixed" position={[0, -0.5, 0]}><mesh><boxGeometry args={[9, 1, 9]} /></mesh></RigidBody>
      </>
    )
  }

  function App() {
    const [landings, setLandings] = useState(0)
    return (
      <div style={{ height: '90vh' }}>
        <p id="landings">{landings}</p>
        <Canvas><Suspense><Physics><Yard onLand={() => setLandings((count) => count + 1)} /></Physics></Suspense></Canvas>
      </div>
    )
  }
  createRoot(document.getElementById('root')).render(<App />)`

test('a React Three Fiber scene with Rapier plays, and the same twice', async () => {
  const site = makeSite({
    'index.html': '<!doctype html><div id="root"></div><script type="module" src="main.jsx"></script>',
    'main.jsx': SCENE,
  })
  async function play() {
    const game = await site.open({ ready: undefined })
    await game.tickUntil(() => game.text('#landings') === '1')
    await game.tick('1s')
    expect(game.positionOf('ball').y).toBeCloseTo(0.5, 1)
    await game.keyboard.press('Space')
    await game.tick('400ms')
    expect(game.positionOf('ball').y).toBeGreaterThan(1.5)
    const outcome = [game.frame, game.hash()]
    await game.close()
    return outcome
  }
  expect(await play()).toEqual(await play())
})
