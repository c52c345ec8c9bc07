import { dashed, validDeclarations } from '../css/declaration.ts'
import { numberOf } from '../css/lengths.ts'
import { normalize } from '../css/properties.ts'
import type { Rule } from '../css/sheets.ts'
import { expand } from '../css/shorthands.ts'
import { split } from '../css/syntax.ts'
import { substitute } from '../style/cascade.ts'
import type { Style } from '../style/style.ts'
import { blend } from './blending.ts'
import { easingOf } from './timing.ts'

/** A value of undefined stands for the one that the element has without the animation. */
export interface Stop {
  offset: number
  easing: string
  value: string | undefined
}

/** The stops of each animated property, in order, from 0 to 1. */
export type Tracks = Map<string, Stop[]>

interface Frame {
  offset: number
  easing: string
  declarations: { name: string; value: string }[]
}

const NOT_PROPERTIES = new Set(['offset', 'easing', 'composite', 'computedOffset'])

function tracksOf(frames: Frame[], style: Style | undefined, easing: string): Tracks {
  const tracks: Tracks = new Map()
  for (const frame of frames.toSorted((a, b) => a.offset - b.offset)) {
    for (const { name, value: written } of frame.declarations) {
      const filled = substitute(written, (variable) => style?.get(variable) || undefined)
      const value = filled && normalize(name, filled)
      for (const [longhand, part] of value ? expand(name, value) : []) {
        if (!tracks.has(longhand)) tracks.set(longhand, [])
        tracks
          .get(longhand)!
          .push({ offset: frame.offset, easing: frame.easing, value: part === 'initial' ? undefined : part })
      }
    }
  }
  for (const stops of tracks.values()) {
    if (stops[0].offset > 0) stops.unshift({ offset: 0, easing, value: undefined })
    if (stops.at(-1)!.offset < 1) stops.push({ offset: 1, easing, value: undefined })
  }
  return tracks
}

/** From `@keyframes`. A CSS animation's easing applies between each two frames. */
export function tracksOfRule(rule: Rule, style: Style, easing: string): Tracks {
  const frames = rule.cssRules.flatMap(({ prelude, body = '' }) => {
    const all = validDeclarations(body)
    const own = all.find(({ name }) => name === 'animation-timing-function')?.value
    const declarations = all.filter(({ name }) => !name.startsWith('animation'))
    const offsets = split(prelude, ',').flatMap((key) => ({ from: 0, to: 1 })[key] ?? numberOf(key) ?? [])
    return offsets.map((offset) => ({ offset, easing: own ?? easing, declarations }))
  })
  return tracksOf(frames, style, easing)
}

/** From either form of the first argument of `Element.animate`. */
export function tracksOfScript(keyframes: object | null | undefined, style: Style | undefined): Tracks {
  const given = keyframes ?? []
  if (Symbol.iterator in given) return tracksOf(framesOf([...(given as Keyframe[])]), style, 'linear')
  const { offset, easing, ...properties } = given as PropertyIndexedKeyframes
  const [offsets, easings] = [[offset ?? []].flat(), [easing ?? 'linear'].flat()]
  const frames = Object.entries(properties).flatMap(([name, values]) =>
    framesOf(
      [values]
        .flat()
        .map((value, at) => ({ [name]: value, offset: offsets[at], easing: easings[at % easings.length] })),
    ),
  )
  return tracksOf(frames, style, 'linear')
}

/** Frames with no offset are spread evenly between those that have one. */
function framesOf(keyframes: Keyframe[]): Frame[] {
  const last = keyframes.length - 1
  const offsets = keyframes.map(({ offset }, at) => offset ?? (at === last ? 1 : at === 0 ? 0 : undefined))
  return keyframes.map((keyframe, at) => {
    const next = offsets.findIndex((offset, index) => index >= at && offset !== undefined)
    offsets[at] ??= offsets[at - 1]! + (offsets[next]! - offsets[at - 1]!) / (next - at + 1)
    const declarations = Object.entries(keyframe)
      .filter(([name]) => !NOT_PROPERTIES.has(name))
      .map(([name, value]) => ({ name: name.startsWith('--') ? name : dashed(name), value: String(value) }))
    return { offset: offsets[at], easing: keyframe.easing ?? 'linear', declarations }
  })
}

export function valueAt(name: string, stops: Stop[], progress: number, underlying: string): string {
  const after = stops.findIndex(({ offset }, at) => at > 0 && offset > progress)
  const [from, to] = after < 0 ? stops.slice(-2) : [stops[after - 1], stops[after]]
  const through = to.offset === from.offset ? 1 : (progress - from.offset) / (to.offset - from.offset)
  return blend(name, from.value ?? underlying, to.value ?? underlying, easingOf(from.easing)(through))
}
