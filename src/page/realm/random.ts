import seedrandom from 'seedrandom'
import type { Patches } from '../patches.ts'

/** The game's random stream. */
export interface Random {
  /** How many numbers the game has drawn, not counting those that three spent on UUIDs. */
  readonly position: number
  /** Makes this stream a realm's `Math.random`. */
  install(global: typeof globalThis, patch: Patches['patch']): void
  /** False once the game has put in a `Math.random` of its own. */
  isInstalledIn(global: typeof globalThis): boolean
  /** What three would get as its next UUID, in lower case. */
  drawUuid(): string
  /** Also gives the UUIDs that three made during the work, unless that drew numbers for anything else. */
  recordUuids<T>(work: () => T): { result: T; uuids?: string[] }
}

const DRAWS_PER_UUID = 4

export function createRandom(seed: string): Random {
  const stream = seedrandom.alea(`game:${seed}`)
  const uuids = seedrandom.alea(`uuid:${seed}`)
  const recent = new Float64Array(DRAWS_PER_UUID)
  let generated = 0
  let position = 0
  let recorded: string[] | undefined

  function random() {
    if (position === generated) recent[generated++ % DRAWS_PER_UUID] = stream()
    return recent[position++ % DRAWS_PER_UUID]
  }

  /** Whether each quarter of the text begins with the low byte of one of the last four draws. */
  function isUuidOfLastDraws(text: string) {
    if (position !== generated || position < DRAWS_PER_UUID) return false
    const low = (back: number) => (recent[(position - back) % DRAWS_PER_UUID] * 0xffffffff) & 0xff
    const byte = (at: number) => Number.parseInt(text.slice(at, at + 2), 16)
    return byte(0) === low(4) && byte(9) === low(3) && (byte(19) & 0x3f) === (low(2) & 0x3f) && byte(28) === low(1)
  }

  // three builds each UUID from four draws and ends by changing its case, in every version and in minified builds.
  // Giving those draws back there keeps an added mesh from shifting the game's own numbers.
  const givingBack = (changeCase: () => string) =>
    function (this: string) {
      if (this.length !== 36 || !isUuidOfLastDraws(this)) return changeCase.call(this)
      position -= DRAWS_PER_UUID
      const uuid = uuidFrom(uuids)
      recorded?.push(uuid)
      return changeCase.call(uuid)
    }

  return {
    get position() {
      return position
    },
    install({ Math, String: { prototype } }, patch) {
      const { toLowerCase, toUpperCase } = prototype as Record<'toLowerCase' | 'toUpperCase', () => string>
      patch(Math, { random })
      patch(prototype, { toLowerCase: givingBack(toLowerCase), toUpperCase: givingBack(toUpperCase) })
    },
    isInstalledIn: ({ Math }) => Math.random === random,
    drawUuid: () => uuidFrom(uuids),
    recordUuids(work) {
      const [before, made] = [position, (recorded = [])]
      try {
        return { result: work(), uuids: position === before ? made : undefined }
      } finally {
        recorded = undefined
      }
    },
  }
}

export function uuidFrom(stream: { int32(): number }): string {
  const word = () => (stream.int32() >>> 0).toString(16).padStart(8, '0')
  const [a, b, c, d] = [word(), word(), word(), word()]
  const variant = '89ab'[Number.parseInt(c[0], 16) % 4]
  return `${a}-${b.slice(0, 4)}-4${b.slice(5)}-${variant}${c.slice(1, 4)}-${c.slice(4)}${d}`
}
