import * as THREE from 'three'
import { describe, expect, test } from 'vitest'
import { failureOf, playScript } from '../beats/play.ts'
import { cube, pressB, walk, yard } from './yard.ts'

const styled = (css) => (world) => void (world.canvas.style.cssText += css)

/** Draws the world into a target, and then calls `present`. */
const offScreen = (present) => (world) => {
  const { renderer } = world
  const target = new THREE.WebGLRenderTarget(innerWidth, innerHeight)
  const flat = new THREE.Scene().add(cube(), cube(), cube())
  const camera = new THREE.OrthographicCamera()
  present(flat, target)
  world.onDraw = () => {
    renderer.setRenderTarget(target)
    renderer.render(world.scene, world.camera)
    renderer.setRenderTarget(null)
    if (flat.visible) renderer.render(flat, camera)
  }
}

describe('the player acts in a world that it cannot see', () => {
  test.for([
    ['detached', ({ canvas }) => canvas.remove(), 'the canvas is not in the document'],
    ['not displayed', styled('display: none'), 'hidden (display: none)'],
    ['invisible', styled('visibility: hidden'), 'visibility: hidden'],
    ['in a transparent parent', ({ canvas }) => (canvas.parentElement.style.opacity = '0'), 'by div (opacity: 0)'],
    ['of no pixels', ({ renderer }) => renderer.setSize(innerWidth, 0), '1280 by 0 pixels'],
    ['laid out flat', styled('height: 0'), 'laid out at 1280 by 0'],
    ['off the page', styled('position: fixed; left: -9999px'), 'outside the viewport'],
    [
      'under a NaN aspect',
      ({ camera }) => Object.assign(camera, { aspect: NaN }).updateProjectionMatrix(),
      'aspect NaN',
    ],
    [
      'under a near plane on its far one',
      ({ camera }) => Object.assign(camera, { near: 5, far: 5 }).updateProjectionMatrix(),
      'near 5, far 5',
    ],
    ['only in a target', offScreen((flat) => (flat.visible = false)), 'only into a render target'],
    ['in a target, under a HUD that does not show it', offScreen(() => {}), 'only into a render target'],
  ])('%s', async ([, onB, words]) => {
    const { results, failure } = await playScript(yard({ onB, controls: { look: 'cursor' } }), ({ beat }) => {
      beat('breaks it', pressB)
      beat('walks', walk)
      beat('rests', ({ game }) => game.tick())
    })
    expect(failure).toMatchObject({ kind: 'nothing-to-see', reason: expect.stringContaining(words) })
    expect(results.at(-1).name).toBe('walks')
  })

  test('by raw keys', async () => {
    const failure = await failureOf(yard({ setUp: styled('display: none') }), async ({ game }) => {
      await game.tick(2)
      await game.keyboard.press('KeyW', { hold: '200ms' })
    })
    expect(failure?.kind).toBe('nothing-to-see')
  })

  test('an action that fails first, for that reason, names it', async () => {
    const failure = await failureOf(yard({ setUp: styled('display: none') }), ({ player }) => player.use('post'))
    expect(failure.reason).toContain('nothing to see: the canvas is hidden')
  })

  test('a game that never reaches the screen says so at boot', async () => {
    const failure = await failureOf(yard({ setUp: offScreen((flat) => (flat.visible = false)) }), walk)
    expect(failure.reason).toContain('drawn only into a render target')
  })
})

describe('no fault is', () => {
  test.for([
    [
      'a canvas that shows 3 s into the walk',
      (world) => {
        styled('opacity: 0')(world)
        setTimeout(styled('opacity: 1'), 3000, world)
      },
    ],
    ['a canvas below the fold', ({ canvas }) => (canvas.parentElement.style.marginTop = '900px')],
    [
      'a target that a plain material shows',
      offScreen((flat, target) => (flat.children[0].material.map = target.texture)),
    ],
    [
      'a detached canvas that is copied to another',
      (world) => {
        const copy = document.createElement('canvas')
        world.canvas.replaceWith(copy)
        world.onDraw = () => {
          world.renderer.render(world.scene, world.camera)
          copy.getContext('2d').drawImage(world.canvas, 0, 0)
        }
      },
    ],
  ])('%s', async ([, setUp]) => {
    expect(await failureOf(yard({ setUp, controls: { look: 'cursor' } }), walk)).toBeUndefined()
  })

  test('a canvas that goes as the walk ends', async () => {
    const update = ({ feet, canvas }) => feet.z < -4 && canvas.remove()
    expect(await failureOf(yard({ update }), walk)).toBeUndefined()
  })

  test('a menu that is worked by the move keys, before a camera that drifts', async () => {
    const game = yard({ setUp: styled('display: none'), update: ({ feet }) => (feet.x += 0.001) })
    const browse = async ({ game }) => {
      await game.tick('1s')
      await game.keyboard.press('KeyS', { hold: '2s' })
    }
    expect(await failureOf(game, browse)).toBeUndefined()
  })
})

describe("a verb's target", () => {
  const shoot = ({ player }) => player.use('post', { reach: Infinity })
  const hit = ({ check }) => check('hit', true)
  const failureWith = async (setUp) =>
    (await playScript(yard({ setUp }), ({ beat }) => [beat('shoots', shoot), beat('has hit', hit)])).failure

  test('is not beyond the far plane', async () => {
    const failure = await failureWith(({ camera }) => Object.assign(camera, { far: 4 }).updateProjectionMatrix())
    expect(failure.reason).toMatch(/"post" is not drawn: it is 6.\d+ from the camera, beyond its far plane/)
  })

  test('is on a layer that the camera draws', async () => {
    const failure = await failureWith(({ post }) => post.layers.set(3))
    expect(failure.reason).toContain('it is on layer 3, and the camera draws layer 0')
  })

  test('may be drawn by a second pass, or be a hit box', async () => {
    const twice = (world) => {
      world.post.layers.set(3)
      world.renderer.autoClear = false
      world.onDraw = () => {
        for (const layer of [3, 0]) {
          world.camera.layers.set(layer)
          world.renderer.render(world.scene, world.camera)
        }
      }
    }
    expect(await failureWith(twice)).toBeUndefined()
    const hitBox = ({ post }) => {
      post.layers.set(3)
      post.material.visible = false
    }
    expect(await failureWith(hitBox)).toBeUndefined()
  })
})
