import { defineGame, type Check, type LogFilter, type Verb } from 'vitest-playthrough'

/** The game's own numbers, which are the same in every language. */
export const ID = {
  garden: 1,
  workshop: 2,
  dome: 3,
  hero: 100,
  caretaker: 101,
  well: 102,
  magpie: 103,
  workshopDoor: 104,
  gardenDoor: 105,
  domeDoor: 106,
  crank: 108,
  telescope: 109,
  sandwich: 201,
  coin: 204,
  string: 205,
  magnet: 206,
  lens: 207,
  tube: 208,
  eyepiece: 209,
  fishingLine: 210,
  key: 211,
  askForKey: 301,
  askAboutComet: 302,
  goOn: 303,
  askAnother: 304,
  goodNight: 305,
} as const

/** The hero walks up to whatever is clicked, so no verb needs a walk of its own. */
const panel = (verb: string): Verb => ({ input: 'MouseLeft', select: `[data-verb="${verb}"]`, reach: Infinity })

export const adventure = defineGame({
  page: 'examples/adventure/index.html',
  body: ID.hero,
  settled: (game) => game.document.body.getAttribute('aria-busy') === 'false',
  events: (game, emit) => game.window.addEventListener('adventure', (event) => emit((event as CustomEvent).detail)),
  controls: {
    look: 'cursor',
    move: 'click',
    verbs: { use: panel('use'), grab: panel('take'), talkTo: panel('talk'), give: panel('give'), look: panel('look') },
    inventory: { slot: (item) => `[data-item="${item}"]`, previous: '#earlier', next: '#later' },
    answer: (option) => `[data-option="${option}"]`,
  },
})

/** The guards of a beat in which the game must log this event. */
export function logs(filter: LogFilter): { achieves: Check<unknown> } {
  return { achieves: ({ happened }) => happened(filter) }
}
