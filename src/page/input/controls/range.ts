import type { Steps } from '../../dom/steps.ts'
import type { Tab } from '../../tab.ts'
import type { Parts } from '../parts.ts'
import { sendChange, sendEdit, sendInput, sendInputAndChange, write } from './changes.ts'

/** A drag of a slider's thumb. */
export interface Slide {
  move(x: number): Steps
  end(): Steps
}

/** The width of Chromium's own thumb. */
const THUMB = 16

function scaleOf(input: HTMLInputElement) {
  const read = (name: string, fallback: number) => {
    const written = Number.parseFloat(input.getAttribute(name) ?? '')
    return Number.isFinite(written) ? written : fallback
  }
  const isRange = input.type === 'range'
  const min = read('min', isRange ? 0 : -Infinity)
  const max = Math.max(min, read('max', isRange ? 100 : Infinity))
  return { min, max, step: input.getAttribute('step') === 'any' ? 0 : read('step', 1) }
}

/** The nearest value that the input allows. Undefined if it has that already. */
function nearest(input: HTMLInputElement, wanted: number): string | undefined {
  const { min, max, step } = scaleOf(input)
  const base = Number.isFinite(min) ? min : 0
  const clamped = Math.min(Math.max(wanted, min), max)
  const steps = Math.min(Math.round((clamped - base) / step), Math.floor((max - base) / step + 1e-9))
  const value = Number((step > 0 ? base + steps * step : clamped).toFixed(12))
  return input.value !== '' && value === Number(input.value) ? undefined : String(value)
}

/** For a slider or a number field. */
export function* stepByKey(tab: Tab, input: HTMLInputElement, key: string): Steps {
  const { min, max, step } = scaleOf(input)
  const small = step || (input.type === 'range' ? (max - min) / 100 : 1)
  const big = Math.max((max - min) / 10, small)
  const distances = new Map([
    ['ArrowUp', small],
    ['ArrowRight', small],
    ['ArrowDown', -small],
    ['ArrowLeft', -small],
    ['PageUp', big],
    ['PageDown', -big],
    ['End', Infinity],
    ['Home', -Infinity],
  ])
  const distance = distances.get(key)
  const value = distance && !input.readOnly && nearest(input, Number(input.value) + distance)
  if (!value) return
  if (input.type === 'number' && !(yield* sendEdit(tab, input, 'beforeinput', 'insertText', value))) return
  write(input, 'value', value)
  yield* sendInputAndChange(tab, input)
}

export function slide({ tab, layout }: Parts, input: HTMLInputElement): Slide {
  const first = input.value
  return {
    *move(x) {
      const box = layout.boxOf(input)
      if (!box) return
      const { min, max } = scaleOf(input)
      const part = (x - box.x - THUMB / 2) / Math.max(box.width - THUMB, 1)
      const value = nearest(input, min + part * (max - min))
      if (!value) return
      write(input, 'value', value)
      yield* sendInput(tab, input)
    },
    *end() {
      if (input.value !== first) yield* sendChange(tab, input)
    },
  }
}
