import { boot } from 'vitest-playthrough'

/** A page with this body, on which `clicked` lists the ids of what has been clicked. */
export async function open(body, definition = {}) {
  const play = await boot({ page: 'tests/synthetic/layout/blank.html', ready: () => true, ...definition })
  const { document } = play.game
  document.body.innerHTML = body
  const clicked = []
  document.addEventListener('click', ({ target }) => clicked.push(target.id))
  await play.game.tick(1)
  return { ...play, clicked, $: (selector) => document.querySelector(selector) }
}
