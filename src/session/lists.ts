import { show } from '../text/wording.ts'

const MOST = 100_000

/** '7', 'dawn', '1..200' or '1,5,10..20'. `source` names the flag or variable in an error. */
export function parseSeeds(text: string, source: string): string[] {
  const seeds = text.split(',').flatMap((part) => {
    const item = part.trim()
    const bad = (why: string) =>
      new Error(`${source}: ${show(item)} ${why}. Write a list such as 7, 1..200 or 1,5,10..20.`)
    if (item === '') throw bad(`is an empty item of ${show(text)}`)
    if (/^\d+-\d+$/.test(item)) throw bad('looks like a range, which takes two dots')
    if (!item.includes('..')) return [item]
    const range = /^(-?\d{1,15})\.\.(-?\d{1,15})$/.exec(item)
    if (!range) throw bad('is not a range of whole numbers')
    const [from, to] = [Number(range[1]), Number(range[2])]
    if (to < from) throw bad('runs backwards')
    if (to - from >= MOST) throw bad(`has more than ${MOST} items`)
    return Array.from({ length: to - from + 1 }, (_, index) => String(from + index))
  })
  return [...new Set(seeds)]
}

export function parseRates(text: string, source: string): number[] {
  const rates = parseSeeds(text, source).map((item) => {
    if (/^\d+(\.\d+)?$/.test(item) && Number(item) > 0) return Number(item)
    throw new Error(`${source}: ${show(item)} is not a frame rate. Write a list such as 60 or 30,60,144.`)
  })
  return [...new Set(rates)]
}

/** Whether the seed, read as a list, is itself. */
export function isOneSeed(seed: string): boolean {
  try {
    return parseSeeds(seed, '')[0] === seed
  } catch {
    return false
  }
}
