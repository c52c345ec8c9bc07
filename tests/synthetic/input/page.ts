import { boot } from 'vitest-playthrough'

/** Boots a page with this body. `hear` collects what `read` makes of each event of the given types. */
export async function open(
  html = '<canvas style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>',
  options = {},
) {
  const play = await boot({ start: (container) => void (container.innerHTML = html), ready: () => true, ...options })
  const { game } = play
  return {
    ...play,
    window: game.window,
    document: game.document,
    $: (selector) => game.document.querySelector(selector),
    hear: (types: string, read = (event) => event.type, target: EventTarget = game.window) => {
      const heard: unknown[] = []
      for (const type of types.split(' ')) target.addEventListener(type, (event) => heard.push(read(event)), true)
      return heard
    },
  }
}
