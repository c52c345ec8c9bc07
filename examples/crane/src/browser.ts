import { Raycaster, Vector2, WebGLRenderer, type Object3D } from 'three'
import type { Engine } from './engine.ts'

const STEP_MS = 1000 / 60
/** After a longer gap, as when the tab was hidden, the game carries on from where it was. */
const LONGEST_FRAME_MS = 250

const nameOf = (object: Object3D | null): string => (object ? object.name || nameOf(object.parent) : '')

/** Shows an engine on the page, passes it the clicks, and steps it 60 times a second at any frame rate. */
export function runInBrowser<State, Debug>(engine: Engine<State, Debug>, afterFrame: (state: State) => void) {
  const { scene, camera } = engine
  const renderer = new WebGLRenderer({ antialias: true })
  document.body.prepend(renderer.domElement)

  function fit() {
    camera.aspect = innerWidth / innerHeight
    camera.updateProjectionMatrix()
    renderer.setPixelRatio(devicePixelRatio)
    renderer.setSize(innerWidth, innerHeight)
  }
  addEventListener('resize', fit)
  fit()

  renderer.domElement.addEventListener('click', ({ clientX, clientY }) => {
    const raycaster = new Raycaster()
    raycaster.setFromCamera(new Vector2((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2), camera)
    const [hit] = raycaster.intersectObject(scene)
    if (hit) engine.click(nameOf(hit.object))
  })

  let previous: number | undefined
  let owed = 0
  renderer.setAnimationLoop((now) => {
    owed += Math.min(now - (previous ?? now), LONGEST_FRAME_MS)
    previous = now
    const steps = Math.floor(owed / STEP_MS)
    owed -= steps * STEP_MS
    engine.advance(steps)
    afterFrame(engine.state)
    renderer.render(scene, camera)
  })
}
