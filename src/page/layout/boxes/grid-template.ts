import { parseLength, resolve } from '../css/lengths.ts'
import { asCall, split } from '../css/syntax.ts'
import type { Style } from '../style/style.ts'
import { sum } from './sizes.ts'

/** Each limit is pixels or a keyword. A flexible track has its `fr` in `flex`. */
export interface Track {
  min: number | string
  max: number | string
  flex: number
  /** Of `auto-fit`: it goes if it is empty. */
  collapses?: boolean
}

/** The rows or the columns of a grid. */
export interface Template {
  tracks: Track[]
  /** The size of tracks beyond those. */
  implicit: Track
  gap: number
  /** The index of each named line. */
  lines: Map<string, number>
}

export const MOST_TRACKS = 1000

export function templateOf(style: Style, axis: 'rows' | 'columns', size: number | undefined): Template {
  const gap = style.pixels(axis === 'rows' ? 'row-gap' : 'column-gap', size)
  const limitOf = (text: string) =>
    resolve(parseLength(text, style), size) ?? (text.endsWith('-content') ? text : 'auto')
  const trackOf = (text: string): Track => {
    const [name, inside] = asCall(text) ?? []
    const [min = 'auto', max = min] = name === 'minmax' ? split(inside!, ',') : [text, text]
    return { min: limitOf(min), max: limitOf(max), flex: (max.endsWith('fr') && Number.parseFloat(max)) || 0 }
  }
  const fixedSize = (tracks: Track[]) =>
    sum(tracks.map(({ min, max }) => gap + (typeof max === 'number' ? max : typeof min === 'number' ? min : 0)))

  const tracks: Track[] = []
  const lines = new Map<string, number>()
  const words = split(style.get(`grid-template-${axis}`)).filter((word) => word !== 'none')
  for (const word of words) {
    const [name, inside] = asCall(word) ?? []
    if (word[0] === '[') for (const line of split(word.slice(1, -1))) lines.set(line, tracks.length)
    else if (name !== 'repeat') tracks.push(trackOf(word))
    else {
      const [times, list = ''] = split(inside!, ',')
      const repeated = split(list)
        .filter((one) => one[0] !== '[')
        .map(trackOf)
      const others = fixedSize(words.filter((other) => other !== word && other[0] !== '[').map(trackOf))
      const fitting = Math.max(1, Math.floor(((size ?? 0) + gap - others + 0.01) / Math.max(1, fixedSize(repeated))))
      const count = Math.min(MOST_TRACKS, resolve(parseLength(times, style), 0) ?? fitting)
      for (let made = 0; made < count; made++) {
        tracks.push(...repeated.map((track) => ({ ...track, collapses: times === 'auto-fit' })))
      }
    }
  }

  const implicit = trackOf(split(style.get(`grid-auto-${axis}`))[0] ?? 'auto')
  const areas = (style.get('grid-template-areas').match(/"[^"]*"|'[^']*'/g) ?? []).map((row) => split(row.slice(1, -1)))
  for (const [row, names] of areas.entries()) {
    for (const [column, name] of names.entries()) {
      const index = axis === 'rows' ? row : column
      if (!lines.has(`${name}-start`)) lines.set(`${name}-start`, index)
      lines.set(`${name}-end`, index + 1)
      while (tracks.length <= index) tracks.push(implicit)
    }
  }
  return { tracks, implicit, gap, lines }
}
