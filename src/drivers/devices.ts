import { perform } from './activity.ts'
import type { Input } from './controls.ts'
import type { Game } from './game.ts'
import type { Run } from './run.ts'
import type { Span } from './span.ts'
import { createTouch } from './touch.ts'
import { show } from '../text/wording.ts'

/** Holds an input for at least a tick, since games poll once a frame, and ticks once more to deliver its release. */
export async function press(run: Run, input: Input, hold: Span = { ticks: 1 }): Promise<void> {
  const ticks = Math.max(1, run.ticksIn(hold))
  run.hands.down(input)
  try {
    for (let tick = 0; tick < ticks; tick++) await run.step()
  } finally {
    run.hands.up(input)
  }
  await run.step()
}

async function type(run: Run, text: string) {
  if (typeof text !== 'string') throw new Error(`it takes a string, not ${show(text)}`)
  for (const character of text) {
    const { hands, page } = run
    const keys = page.devices.keysFor(character)
    if (!keys) hands.send({ type: 'text', text: character })
    for (const key of keys ?? []) hands.down(key)
    try {
      await run.step()
    } finally {
      for (const key of keys?.toReversed() ?? []) hands.up(key)
    }
    await run.step()
  }
}

/** The raw keyboard, mouse, touch screen and pad. */
export function createDevices(run: Run): Pick<Game, 'keyboard' | 'mouse' | 'touch' | 'gamepad'> {
  function checkMouse() {
    if (run.hands.isOnPhone) throw new Error('With `touch: true` the page has no mouse. Use `game.touch`.')
  }
  const hands = (call: string) => {
    run.allow(`game.${call}`)
    if (call.startsWith('mouse.')) checkMouse()
    return run.hands
  }
  const mouseButton = (button: Input) => {
    if (/^Mouse(Left|Middle|Right)$/.test(button)) return button
    throw new Error(`${show(button)} is not a mouse button. Use 'MouseLeft', 'MouseMiddle' or 'MouseRight'.`)
  }
  return {
    keyboard: {
      down: (code) => hands('keyboard.down').down(code),
      up: (code) => hands('keyboard.up').up(code),
      press: (code, options) => perform(run, { call: 'game.keyboard.press' }, () => press(run, code, options?.hold)),
      type: (text) => perform(run, { call: 'game.keyboard.type' }, () => type(run, text)),
    },
    mouse: {
      moveBy: (dx, dy) => hands('mouse.moveBy').moveBy(dx, dy),
      moveTo: (x, y) => hands('mouse.moveTo').moveTo(x, y),
      down: (button = 'MouseLeft') => hands('mouse.down').down(mouseButton(button)),
      up: (button = 'MouseLeft') => hands('mouse.up').up(mouseButton(button)),
      click: (button = 'MouseLeft', options) =>
        perform(run, { call: 'game.mouse.click' }, async () => {
          checkMouse()
          await press(run, mouseButton(button), options?.hold)
        }),
      wheel: (deltaY) => hands('mouse.wheel').wheel(deltaY),
    },
    touch: createTouch(run),
    gamepad: {
      stick: (side, x, y) => hands('gamepad.stick').send({ type: 'stick', side, x, y }),
      button: (index, value) => hands('gamepad.button').send({ type: 'button', index, value }),
    },
  }
}
