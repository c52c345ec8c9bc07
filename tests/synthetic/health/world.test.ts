import * as THREE from 'three'
import { describe, expect, test } from 'vitest'
import { failureOf, playScript } from '../beats/play.ts'
import { cover, cube, pressB, walk, yard } from './yard.ts'

const lost = (object) => object.translateX(NaN)

function flock(matrix, { count = 3 } = {}) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 3)
  mesh.setMatrixAt(2, matrix)
  return Object.assign(mesh, { count, frustumCulled: false })
}

function batch({ visible }) {
  const mesh = new THREE.BatchedMesh(2, 100, 100, new THREE.MeshBasicMaterial())
  const shape = mesh.addGeometry(new THREE.BoxGeometry())
  mesh.addInstance(shape)
  mesh.setMatrixAt(mesh.addInstance(shape), nowhere()).setVisibleAt(1, visible)
  return Object.assign(mesh, { frustumCulled: false })
}

function trail(drawn) {
  const geometry = new THREE.BufferGeometry()
  geometry.setAttribute('position', new THREE.Float32BufferAttribute([0, 0, 0, 1, 0, 0, NaN, 0, 0], 3))
  geometry.setDrawRange(0, drawn)
  return Object.assign(new THREE.Line(geometry), { frustumCulled: false })
}

const nowhere = (size = 1) => new THREE.Matrix4().makeScale(size, size, size).setPosition(NaN, 0, 0)
const withMaterial = (change) => {
  const mesh = cube()
  change(mesh.material, mesh)
  return mesh
}

describe('NaN in what is drawn', () => {
  test.for([
    ['a position', () => lost(cube()), 'its position'],
    ['a rotation', () => cube().rotateY(NaN), 'its rotation'],
    ['the group above it', () => lost(new THREE.Group()).add(cube()), 'its position'],
    ['a sprite', () => lost(new THREE.Sprite()), 'its position'],
    ['one instance', () => flock(nowhere()), 'the matrix of instance 2'],
    ['one of a batch', () => batch({ visible: true }), 'the matrix of instance 1'],
    ['a vertex', () => trail(3), 'vertex 2 of its geometry'],
    ['a colour', () => withMaterial(({ color }) => (color.g = NaN)), "its material's colour"],
    ['a light', () => new THREE.PointLight('white', NaN), 'its intensity'],
  ])('fails its beat, however short: %s', async ([, make, where]) => {
    const { results, failure } = await playScript(yard({ onB: (world) => world.add(make()) }), ({ beat }) => {
      beat('adds it', pressB)
      beat('rests', ({ game }) => game.tick())
    })
    expect(failure.reason).toContain(`"thing" is drawn, and has NaN in ${String(where)}`)
    expect(results).toHaveLength(1)
  })

  test('is told with what finds the object, and is let off by `ignore` alone', async () => {
    const setUp = (world) =>
      world
        .add(new THREE.Group(), 'clouds')
        .add(withMaterial((material, mesh) => mesh.translateY(9).rotateY(Infinity) && (material.name = 'mist')))
    const rest = ({ game }) => game.tick('1s')
    const { reason } = await failureOf(yard({ setUp, definition: { allowErrors: [/./] } }), rest)
    expect(reason).toMatch(/Its position is \(0, 9, 0\).*its material is "mist"[^]*`ignore`/)
    expect(
      await failureOf(yard({ setUp, definition: { ignore: ({ name }) => name === 'clouds' } }), rest),
    ).toBeUndefined()
  })

  test('is seen in an instance that goes wrong later, and in an object that lasts a moment', async () => {
    const spoil = ({ thing }) => {
      thing.setMatrixAt(1, nowhere())
      thing.instanceMatrix.needsUpdate = true
    }
    const later = yard({ setUp: (world) => (world.thing = world.add(flock(new THREE.Matrix4()))), onB: spoil })
    const wait = async (play) => {
      await play.game.tick('1s')
      await pressB(play)
      await play.game.tick('1s')
    }
    expect((await failureOf(later, wait)).reason).toContain('instance 1')
    const shoot = (world) => setTimeout((shot) => shot.removeFromParent(), 250, world.add(lost(cube())))
    expect((await failureOf(yard({ onB: shoot }), wait)).kind).toBe('drawn-nan')
  })

  test.for([
    ['hidden', () => Object.assign(lost(cube()), { visible: false })],
    ['in a group that is scaled to nothing', () => Object.assign(new THREE.Group().add(lost(cube())), { onAdd: true })],
    ['of a hidden material', () => lost(withMaterial((material) => (material.visible = false)))],
    ['on a layer that is not drawn', () => lost(withMaterial((_, mesh) => mesh.layers.set(5)))],
    ['at infinity', () => withMaterial((_, mesh) => mesh.position.set(Infinity, Infinity, Infinity))],
    ['an empty group', () => lost(new THREE.Group())],
    ['an instance of no size', () => flock(nowhere(0))],
    ['an instance past the count', () => flock(nowhere(), { count: 2 })],
    ['a hidden one of a batch', () => batch({ visible: false })],
    ['a vertex past the draw range', () => trail(2)],
  ])('is not in what is parked: %s', async ([, make]) => {
    const setUp = (world) => {
      const thing = world.add(make())
      if (thing.onAdd) thing.scale.setScalar(0)
    }
    expect(await failureOf(yard({ setUp }), ({ game }) => game.tick('1s'))).toBeUndefined()
  })
})

describe('a fall', () => {
  /** B takes the ground from under the body. `meanwhile(world, seconds)` is called as it falls. */
  const sinking = ({ meanwhile = (_world, _seconds) => {}, ...rest } = {}) =>
    yard({
      onB: (world) => (world.fell = 0),
      update(world, dt) {
        if (world.fell === undefined) return
        world.fell += dt
        world.feet.y = -5 * world.fell ** 2 - 1
        meanwhile(world, world.fell)
      },
      ...rest,
    })
  const sky = (world) =>
    world.add(new THREE.Mesh(new THREE.SphereGeometry(5000), new THREE.MeshBasicMaterial({ side: THREE.BackSide })))

  test.for([
    ['in the first person', {}],
    ['under a wide sky', { setUp: sky }],
    ['of a drawn body', { scheme: 'screen-relative' }],
    [
      'of a drawn body that the definition does not name',
      { scheme: 'screen-relative', definition: { body: undefined } },
    ],
  ])('that has only begun as the run ends is followed until it is sure: %s', async ([, settings]) => {
    const failure = await failureOf(sinking(settings), pressB)
    expect(failure.reason).toContain('has fallen below everything that is drawn')
  })

  const respawn = (world) => {
    world.fell = undefined
    world.feet.y = 0
  }
  test.for([
    ['a respawn after 7 s', { meanwhile: (world, seconds) => seconds > 7 && respawn(world) }],
    ['a game over', { meanwhile: (world, seconds) => seconds > 1 && world.say('Game over') }],
    ['an end screen', { onB: (world) => cover((world.fell = 0)) }],
    ['a dive toward ground that is far below', { setUp: (world) => world.add(cube().translateY(-9000)) }],
  ])('is no fault with %s', async ([, settings]) => {
    const dive = (play) => pressB(play).then(() => play.game.tick('12s'))
    expect(await failureOf(sinking(settings), dive)).toBeUndefined()
  })
})

describe('a loop that stops', () => {
  const stop = ({ renderer }) => renderer.setAnimationLoop(null)
  const step = ({ game }) => game.keyboard.press('KeyW', { hold: '2s' })
  const stopThenStep = async (play) => {
    await play.game.tick(10)
    await pressB(play)
    await step(play)
  }
  const stopOnTheWay = (then) => (world) => {
    if (world.feet.z > -3) return
    stop(world)
    then(world)
  }

  test.for([
    ['before the key goes down', { onB: stop }],
    ['while another goes on', { onB: (world) => (world.onDraw = () => {}) }],
    ['while the key is held', { update: stopOnTheWay((world) => world.say('123')) }],
  ])('is dead if a move key gets no frame: %s', async ([, settings]) => {
    expect((await failureOf(yard(settings), stopThenStep)).reason).toMatch(/the frame loop has died[^]*KeyW was held/)
  })

  test.for([
    ['under an end screen', { onB: (world) => cover(stop(world)) }],
    ['with a win, while the key is held', { update: stopOnTheWay((world) => world.say('You win')) }],
    [
      'for a name to be typed',
      {
        onB(world) {
          stop(world)
          document.body.appendChild(document.createElement('input')).focus()
        },
      },
    ],
  ])('is no fault %s', async ([, settings]) => {
    expect(await failureOf(yard(settings), stopThenStep)).toBeUndefined()
  })

  test.for([
    ['a walk', walk],
    ['a verb that has yet to be pressed', ({ player }) => player.use('post')],
  ])("lets %s succeed if the beat's goal then holds, and only then", async ([, action]) => {
    const achieves = ({ game }) => game.text('#hud') === 'won'
    const ending = (text) => yard({ update: stopOnTheWay((world) => world.say(text)) })
    expect(await failureOf(ending('won'), action, { achieves })).toBeUndefined()
    expect((await failureOf(ending(''), action, { achieves })).kind).toBe('dead-loop')
  })

  test('at the press of a long verb lets that end', async () => {
    const game = yard({ onB: stop, controls: { verbs: { ring: { input: 'KeyB', hold: '3s' } } } })
    const ring = ({ player, check }) => player.act('ring', 'post').then(() => check('has rung', true))
    expect(await failureOf(game, ring)).toBeUndefined()
  })
})
