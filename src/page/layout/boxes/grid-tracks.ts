import { distribute } from './alignment.ts'
import type { Span } from './grid-placement.ts'
import type { Template, Track } from './grid-template.ts'
import { most, sum } from './sizes.ts'

/** What an item asks of the tracks that it spans: the least it can bear, and its min-content and max-content sizes. */
export interface Need extends Span {
  floor: number
  min: number
  max: number
}

interface Sized extends Track {
  size: number
  limit: number
}

interface Tracks {
  /** Of all the tracks and their gaps. */
  size: number
  areaOf(span: Span): { start: number; size: number }
}

/** The track sizing of CSS Grid, section 11, with even shares for an item that spans several tracks. */
export function sizeTracks(template: Template, needs: Need[], room: number | undefined, alignment = 'start'): Tracks {
  const { gap } = template
  const length = most([template.tracks.length, ...needs.map(({ from, count }) => from + count)])
  const all = Array.from({ length }, (_, index): Sized => {
    const track = template.tracks[index] ?? template.implicit
    const size = typeof track.min === 'number' ? track.min : 0
    return { ...track, size, limit: typeof track.max === 'number' ? track.max : 0 }
  })
  const spanned = ({ from, count }: Span) => all.slice(from, from + count)
  const filled = new Set(needs.flatMap(spanned))
  const tracks = all.filter((track) => !track.collapses || filled.has(track))
  const total = (some: Sized[], key: 'size' | 'limit' = 'size') =>
    sum(some.map((track) => track[key])) + gap * Math.max(0, some.length - 1)

  for (const need of needs.toSorted((a, b) => a.count - b.count)) {
    const some = spanned(need)
    const flexible = some.filter(({ flex }) => flex > 0)
    const raise = (key: 'size' | 'limit', growing: Sized[], wanted: number) => {
      const share = Math.max(0, wanted - total(some, key)) / growing.length
      for (const track of growing) track[key] += share
    }
    const intrinsic = (flexible.length > 0 ? flexible : some).filter(({ min }) => typeof min === 'string')
    const floors: Record<string, number> = { auto: need.floor, 'min-content': need.min, 'max-content': need.max }
    raise('size', intrinsic, floors[intrinsic[0]?.min] ?? 0)
    for (const track of some) track.limit = Math.max(track.limit, track.size)
    if (flexible.length === 0)
      raise(
        'limit',
        some.filter(({ max }) => max === 'auto' || max === 'max-content'),
        need.max,
      )
  }

  const free = () => (room ?? Infinity) - total(tracks)
  const growable = tracks.filter(({ flex, size, limit }) => flex === 0 && size < limit)
  growable.sort((a, b) => a.limit - a.size - (b.limit - b.size))
  for (const [index, track] of growable.entries()) {
    track.size = Math.min(track.limit, track.size + Math.max(0, free()) / (growable.length - index))
  }

  const unitWithin = (some: Sized[], size: number): number => {
    for (let flexible = some.filter(({ flex }) => flex > 0); flexible.length > 0;) {
      const left = size - total(some) + sum(flexible.map((track) => track.size))
      const unit = left / Math.max(1, sum(flexible.map(({ flex }) => flex)))
      const fitting = flexible.filter((track) => track.size <= unit * track.flex)
      if (fitting.length === flexible.length) return unit
      flexible = fitting
    }
    return 0
  }
  const unit =
    room !== undefined
      ? unitWithin(tracks, room)
      : most([
          ...tracks.map(({ flex, size }) => (flex > 0 ? size / Math.max(1, flex) : 0)),
          ...needs.map((need) => unitWithin(spanned(need), need.max)),
        ])
  for (const track of tracks) track.size = Math.max(track.size, unit * track.flex)

  const stretching = /normal|stretch/.test(alignment) ? tracks.filter(({ max, flex }) => max === 'auto' && !flex) : []
  const extra = room === undefined ? 0 : Math.max(0, free()) / stretching.length
  for (const track of stretching) track.size += extra

  const { start, between } = distribute(alignment, room === undefined ? 0 : free(), tracks.length)
  const starts = new Map<Sized, number>()
  let at = start
  for (const track of tracks) {
    starts.set(track, at)
    at += track.size + gap + between
  }
  return {
    size: total(tracks),
    areaOf: (span) => ({ start: starts.get(all[span.from])!, size: total(spanned(span)) + between * (span.count - 1) }),
  }
}
