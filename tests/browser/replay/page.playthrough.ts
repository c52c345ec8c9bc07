import { expect } from 'vitest'
import { playthrough } from 'vitest-playthrough'

const posted = []
const yard = {
  page: 'yard.html',
  storage: { visits: '4' },
  routes: {
    'https://scores.example/': async (request) => Response.json({ rank: posted.push(await request.text()) }),
  },
}

playthrough('is the same page', yard, ({ beat }) => {
  beat('has our seed and date', async ({ game }) => {
    const { state } = await game.import('yard.js')
    expect(state.date).toBe('2025-01-15T12:00:00.000Z')
    expect(state.roll).toBe(0.4704831375274807)
  })

  beat('types', async ({ game, player }) => {
    await player.click('#name')
    await game.keyboard.type('Zoë!')
    expect(document.querySelector('#name').value).toBe('Zoë!')
  })

  beat('is answered by a route', async ({ game }) => {
    let answer
    void game.window
      .fetch('https://scores.example/top', { method: 'POST', body: '12' })
      .then(async (response) => (answer = await response.json()))
    expect(await game.tickUntil(() => answer)).toEqual({ rank: 1 })
    expect(posted).toEqual(['12'])
  })

  beat('is refused by another origin', async ({ game }) => {
    let error
    game.window.fetch('https://elsewhere.example/news.json').catch((thrown) => (error = thrown))
    expect((await game.tickUntil(() => error)).name).toBe('TypeError')
  })

  beat('keeps its save over two reloads', async ({ game, player }) => {
    await game.reload()
    await player.click('#again')
    await game.tickUntil(() => game.storage().visits === '7')
    expect(game.document.querySelector('#again')).toBeInstanceOf(game.window.HTMLButtonElement)
  })

  beat('fades on game time', async ({ game }) => {
    const curtain = game.document.querySelector('#curtain')
    await game.tick()
    curtain.style.opacity = 0
    await game.tick('1s')
    expect(Number(game.window.getComputedStyle(curtain).opacity)).toBeCloseTo(0.5, 1)
  })
})

const logs = (...entries) => ({ achieves: ({ game }) => entries.every((entry) => game.window.log.includes(entry)) })

playthrough('has the rest of a browser', { page: 'desk.html' }, ({ beat }) => {
  beat('drags and drops', logs('has the coin'), ({ player }) =>
    player.drag({ selector: '#coin' }, { to: { selector: '#purse' } }),
  )
  beat('scrolls to a button', logs('deep'), ({ player }) => player.click('#deep'))
  beat('hears a worker and a request on the next tick', async ({ game }) => {
    game.window.ask()
    await game.tick()
    expect(game.window.log).toEqual(expect.arrayContaining([42, 200]))
  })
  beat('ends a sound on game time', logs('silent'), ({ game }) => {
    game.window.ring()
    return game.tick('30.1s')
  })
  beat('locks the pointer, and escapes', async ({ game, player }) => {
    await player.click('canvas')
    expect(game.document.pointerLockElement.localName).toBe('canvas')
    await game.keyboard.press('Escape')
    expect(game.document.pointerLockElement).toBe(null)
  })
  beat('uses the pad', async ({ game }) => {
    game.gamepad.stick('left', 0.5, 0)
    await game.tick()
    expect(game.window.navigator.getGamepads()[0].axes[0]).toBe(0.5)
  })
  beat('is resized', logs('600 wide'), ({ game }) => game.browser.resize(600, 400))
  beat('loses its context', logs('webglcontextlost', 'webglcontextrestored'), ({ game }) => game.browser.loseContext())
})

async function start(container) {
  const { Scene, PerspectiveCamera, WebGLRenderer } = await import('three')
  const renderer = new WebGLRenderer()
  container.append(renderer.domElement)
  const [scene, camera, keys] = [new Scene(), new PerspectiveCamera(), []]
  window.addEventListener('keydown', ({ code }) => keys.push(code))
  renderer.setAnimationLoop(() => renderer.render(scene, camera))
  return keys
}

playthrough('is mounted', { start }, ({ beat }) => {
  beat('hears a key', { achieves: ({ game }) => game.handle.includes('KeyK') }, ({ game }) =>
    game.keyboard.press('KeyK'),
  )
})
