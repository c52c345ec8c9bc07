import * as THREE from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import { describe, expect, test } from 'vitest'
import { boot } from 'vitest-playthrough'
import { bootRange, type Settings } from './range.ts'

const AHEAD: Settings['boxes'] = {
  target: [
    [1, 1, 1],
    [0, 1.5, -5],
  ],
}
const ABOVE: Settings = { look: 'cursor', camera: 'above' }

describe('the part that is aimed at', () => {
  test('is well inside what shows of a half-hidden target', async () => {
    const { game } = await bootRange({
      boxes: {
        ...AHEAD,
        screen: [
          [2, 3, 0.1],
          [-0.9, 1.5, -4],
        ],
      },
    })
    await game.aim('target')
    const { object, point } = game.handle.pointedAt()!
    expect(object.name).toBe('target')
    expect(point.x).toBeGreaterThan(0.17)
    expect(point.x).toBeLessThan(0.45)
  })

  test('is on a ring, and not through its hole', async () => {
    const { game } = await bootRange({})
    const ring = Object.assign(new THREE.Mesh(new THREE.TorusGeometry(0.6, 0.03)), { name: 'ring' })
    game.handle.scenery.add(ring.translateY(1.5).translateZ(-3))
    await game.tick()
    await game.aim('ring')
    expect(game.handle.pointedAt()?.object).toBe(ring)
  })

  test('is near the player on a long target', async () => {
    const { game } = await bootRange({
      boxes: {
        counter: [
          [20, 1, 0.5],
          [9, 0.5, -1.5],
        ],
      },
    })
    await game.aim('counter')
    expect(game.handle.pointedAt()?.distance).toBeLessThan(2.2)
  })

  test('is on the face that a spot asks for', async () => {
    const { game } = await bootRange({
      boxes: {
        block: [
          [1, 1, 1],
          [1.5, 0.5, -2],
        ],
      },
    })
    for (const face of [
      [0, 1, 0],
      [0, 0, 1],
      [-1, 0, 0],
    ] as const) {
      await game.aim({ ...game.spots('block')[0], face })
      expect(game.handle.pointedAt()?.face?.normal.toArray()).toEqual(face)
    }
    await expect(game.aim({ ...game.spots('block')[0], face: [1, 0, 0] })).rejects.toThrow(
      'face that was asked for is turned away',
    )
  })

  test('is the one instance that was asked for', async () => {
    const { game } = await bootRange({})
    const row = Object.assign(new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 5), { name: 'row' })
    for (let i = 0; i < 5; i++) row.setMatrixAt(i, new THREE.Matrix4().makeTranslation(i - 2, 0.5, -4))
    game.handle.scenery.add(row)
    await game.tick()
    for (const spot of game.spots('row')) {
      await game.aim(spot)
      expect(game.handle.pointedAt()?.instanceId).toBe(spot.instance)
    }
  })

  test('may be a hit box that draws nothing', async () => {
    const { game } = await bootRange({ ...ABOVE, boxes: AHEAD })
    ;(game.find('target') as THREE.Mesh<never, THREE.Material>).material.visible = false
    await game.aim('target')
    expect(game.handle.pointedAt()?.object.name).toBe('target')
  })

  test('is clear of a panel of the page, for a cursor', async () => {
    const { game } = await bootRange({
      ...ABOVE,
      boxes: {
        table: [
          [3, 1, 3],
          [0, 0.5, -5],
        ],
      },
    })
    game.document.body.insertAdjacentHTML(
      'beforeend',
      '<div id="bar" style="position: fixed; inset: 0 49.5% 0 0"></div>',
    )
    let heard = 0
    game.document.querySelector('canvas')!.addEventListener('click', () => heard++)
    await game.aim('table')
    await game.mouse.click()
    expect([heard, game.handle.pointedAt()?.object.name]).toEqual([1, 'table'])
    game.document.querySelector<HTMLElement>('#bar')!.style.right = '20%'
    await expect(game.aim('table')).rejects.toThrow('under div#bar')
  })
})

test.for<Settings>([{}, { smoothing: 0.15, fps: 30 }, { camera: 'shoulder', fps: 144 }, ABOVE])(
  'keeps up with a moving target: %j',
  async (settings) => {
    const { game, player } = await bootRange({
      ...settings,
      boxes: {
        bird: [
          [0.3, 0.3, 0.3],
          [-4, 2, -4],
        ],
      },
    })
    const { handle } = game
    const seen: unknown[] = []
    handle.onFrame = (dt) => {
      if (handle.keys.has('KeyK')) seen.push(handle.pointedAt()?.object.name)
      game.find('bird').position.applyAxisAngle(handle.camera.up, 0.4 * dt)
    }
    await player.kick('bird', { reach: Infinity, hold: '2s' })
    expect(new Set(seen)).toEqual(new Set(['bird']))
  },
)

test.for([5, 0.2, -1])('aims on after the game multiplies its sensitivity by %d', async (factor) => {
  const { game } = await bootRange({
    smoothing: 0.05,
    boxes: {
      ...AHEAD,
      behind: [
        [0.5, 0.5, 0.5],
        [2, 1, 4],
      ],
    },
  })
  await game.aim('target')
  game.handle.sensitivity = [0.002 * factor, 0.002 * factor]
  await game.aim('behind')
  expect(game.handle.pointedAt()?.object.name).toBe('behind')
})

test('points at a place, even one inside something', async () => {
  const { game } = await bootRange({
    boxes: {
      crate: [
        [1, 1, 1],
        [3, 0.5, 2],
      ],
    },
  })
  await game.aim(game.positionOf('crate'))
  const way = game.positionOf('crate').sub(game.positionOf())
  expect(game.camera.getWorldDirection(new THREE.Vector3()).angleTo(way)).toBeLessThan(0.003)
})

test('clicks through a clear layer over the canvas, but not through a painted one', async () => {
  const { game } = await bootRange({ ...ABOVE, boxes: AHEAD })
  game.document.body.insertAdjacentHTML('beforeend', '<div id="veil" style="position: fixed; inset: 0"></div>')
  await game.aim('target')
  game.document.querySelector<HTMLElement>('#veil')!.style.background = '#0008'
  await expect(game.aim('target')).rejects.toThrow('under div#veil')
})

test('sees past a weapon that the game moves with the camera', async () => {
  const { game } = await bootRange({ boxes: AHEAD })
  const { camera, scene, box } = game.handle
  const visor = box('visor', [1, 1, 0.01], [0, 1.6, -0.3], scene)
  game.handle.onFrame = () => {
    visor.quaternion.copy(camera.quaternion)
    visor.position.set(0, 0, -0.3).applyQuaternion(camera.quaternion).add(camera.position)
  }
  await game.aim('target')
  expect(game.handle.pointedAt()?.object.name).toBe('target')
})

test('drags an orbiting camera round until the target shows', async () => {
  const { game, player } = await boot({
    controls: { look: 'drag' },
    start(container) {
      const renderer = new THREE.WebGLRenderer()
      renderer.setSize(innerWidth, innerHeight)
      const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight).translateZ(6).translateY(1)
      const controls = Object.assign(new OrbitControls(camera, container.appendChild(renderer.domElement)), {
        enableDamping: true,
      })
      const keyhole = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(0.3, 0.3, 0.1)), { name: 'keyhole' })
      const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2)), keyhole.translateZ(-1))
      const ray = new THREE.Raycaster()
      addEventListener('pointermove', ({ clientX, clientY }) =>
        ray.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera),
      )
      renderer.setAnimationLoop(() => {
        controls.update()
        renderer.render(scene, camera)
      })
      return () => ray.intersectObject(scene)[0]?.object.name
    },
  })
  await player.use('keyhole')
  expect(game.handle()).toBe('keyhole')
})

describe('an aim that cannot be taken', () => {
  test('names what hides the target', async () => {
    const { game } = await bootRange({
      boxes: {
        ...AHEAD,
        wall: [
          [6, 4, 0.2],
          [0, 2, -3],
        ],
      },
    })
    await expect(game.aim('target')).rejects.toThrow('aim at "target": it is behind "wall"')
    expect(game.spots('target', { inSight: true })).toEqual([])
  })

  test('says how far short a clamped view stops', async () => {
    const { game } = await bootRange({
      pitchRange: [-0.5, 0.5],
      boxes: {
        lamp: [
          [0.2, 0.2, 0.2],
          [0, 4.6, -3],
        ],
      },
    })
    await expect(game.aim('lamp')).rejects.toThrow('the view stopped 16° short of it')
  })

  test('says that the game never captures the mouse', async () => {
    const { game } = await bootRange({ look: 'cursor', boxes: AHEAD }, { controls: { look: 'pointer-lock' } })
    await expect(game.aim('target')).rejects.toThrow(/has not captured the mouse.*controls\.look/)
  })

  test('says that the view does not answer', async () => {
    const { game } = await bootRange({ sensitivity: [0, 0], boxes: AHEAD })
    await expect(game.aim('target')).rejects.toThrow('the view did not turn when the mouse moved')
  })
})
