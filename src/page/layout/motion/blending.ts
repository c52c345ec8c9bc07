import { numberOf } from '../css/lengths.ts'
import { asCall, split } from '../css/syntax.ts'

const NUMBER = /-?(?:\d*\.)?\d+(?:e-?\d+)?/g
const WITH_UNIT = /^-?[\d.]+(?:e-?\d+)?([a-z%]*)$/
/** These pass smoothly between values that we do not take apart, such as named colours. */
const SMOOTH =
  /color$|shadow$|filter$|^(fill|stroke|clip-path|transform|translate|rotate|scale)$|-(position|origin|size)$/
const NEVER = /^(transition|animation|--|content$|grid-|font-family|will-change)/
const AT_REST: Record<string, string> = { translate: '0px', rotate: '0deg', scale: '1' }

const round = (value: number) => Number(value.toFixed(6))

/** Whether a transition runs between the two values. */
export function canBlend(name: string, from: string, to: string): boolean {
  if (from === to || NEVER.test(name)) return false
  if (name === 'visibility') return from === 'visible' || to === 'visible'
  if (numberOf(from) === undefined || numberOf(to) === undefined) return SMOOTH.test(name)
  const isZero = (value: string) => Number.parseFloat(value) === 0
  return !(isZero(from) && isZero(to))
}

/** A value part of the way from one to another. What cannot be blended flips half-way. */
export function blend(name: string, from: string, to: string, progress: number): string {
  if (progress === 0 || progress === 1) return progress === 0 ? from : to
  if (name === 'visibility' && (from === 'visible' || to === 'visible')) return 'visible'
  if (name === 'display' && (from === 'none' || to === 'none')) return from === 'none' ? to : from
  const [start, end] = [from, to].map((value) => (value === 'none' ? (AT_REST[name] ?? value) : value))
  const blended =
    name === 'transform'
      ? blendTransforms(start, end, progress)
      : blendWords(split(start), split(end), progress, name)?.join(' ')
  if (name === 'z-index' && blended) return String(Math.round(Number(blended)))
  return blended ?? (progress < 0.5 ? from : to)
}

function blendWords(from: string[], to: string[], progress: number, name: string) {
  const missing = (words: string[]) => (name.startsWith('scale') ? words[0] : name.startsWith('translate') ? '0px' : '')
  const words = Array.from({ length: Math.max(from.length, to.length) }, (_, at) =>
    blendWord(from[at] ?? missing(from), to[at] ?? missing(to), progress),
  )
  return words.includes(undefined) ? undefined : words
}

function blendWord(from: string, to: string, progress: number) {
  if (from.replace(NUMBER, '0') === to.replace(NUMBER, '0')) {
    const ends = (to.match(NUMBER) ?? []).map(Number)
    return from.replace(NUMBER, (start) => String(round(Number(start) + (ends.shift()! - Number(start)) * progress)))
  }
  if (numberOf(from) === undefined || numberOf(to) === undefined) return undefined
  const zeroFor = (value: string, other: string) =>
    Number.parseFloat(value) === 0 && WITH_UNIT.test(other) ? other.replace(NUMBER, '0') : value
  const [start, end] = [zeroFor(from, to), zeroFor(to, from)]
  if (start !== from || end !== to) return blendWord(start, start === from ? end : to, progress)
  return `calc(${from} * ${round(1 - progress)} + ${to} * ${round(progress)})`
}

/** Function by function where the lists agree. From where they differ, one list fades out as the other fades in. */
function blendTransforms(from: string, to: string, progress: number) {
  const [starts, ends] = [from, to].map((list) => split(list).flatMap((word) => (asCall(word) ? [asCall(word)!] : [])))
  const restOf = ([name, inside]: string[]) => {
    if (name.startsWith('matrix')) return name === 'matrix' ? '1,0,0,1,0,0' : '1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1'
    if (name === 'perspective') return inside
    const args = split(inside, ',')
    return args.map((arg, at) => (name.startsWith('scale') ? '1' : args.length === 4 && at < 3 ? arg : '0')).join()
  }
  const between = (name: string, start: string, end: string) =>
    `${name}(${blendWords(split(start, ','), split(end, ','), progress, name)?.join(', ') ?? end})`
  const shared = [...starts, []].findIndex(([name], at) => !name || name !== ends[at]?.[0])
  const parts = [
    ...starts.map((call, at) => between(call[0], call[1], at < shared ? ends[at][1] : restOf(call))),
    ...ends.slice(shared).map((call) => between(call[0], restOf(call), call[1])),
  ]
  return parts.join(' ') || 'none'
}
