import { distance } from 'fastest-levenshtein'

const MOST = 5

/** The candidates that `word` may be a slip for, likeliest first. */
export function nearMisses(word: string, candidates: Iterable<string>): string[] {
  const wanted = word.toLowerCase()
  const allowed = Math.max(1, Math.ceil(wanted.length / 3))
  const near: { candidate: string; edits: number }[] = []
  for (const candidate of new Set(candidates)) {
    const text = candidate.toLowerCase()
    const edits = distance(wanted, text)
    const [short, long] = text.length < wanted.length ? [text, wanted] : [wanted, text]
    if (edits <= allowed || (short.length >= 3 && long.includes(short))) near.push({ candidate, edits })
  }
  return near
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MOST)
    .map(({ candidate }) => candidate)
}

/** A sentence with a space before it, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const near = nearMisses(word, candidates)
  return near.length > 0 ? ` Did you mean ${near.map((name) => JSON.stringify(name)).join(' or ')}?` : ''
}
