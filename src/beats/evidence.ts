import { place, show, sourceOf } from '../text/wording.ts'
import type { Play } from '../session/play.ts'

const READERS = ['text', 'positionOf', 'velocityOf', 'distanceTo', 'canSee', 'findAll', 'spots', 'metrics', 'storage']
const MOST = 6

export function shown(value: any): string {
  if (typeof value === 'function') return sourceOf(value)
  if (value?.isVector3) return place(value)
  return Array.isArray(value) && typeof value[0] === 'object' ? `${value.length} found` : show(value)
}

/** Asks a guard that has failed once more, and gives a line for each thing that it read: its source may not say. */
export function evidenceOf<Handle>(play: Play<Handle>, guard: (play: Play<Handle>) => unknown): string[] {
  const lines = new Set<string>()
  const noting =
    (name: string, read: Function) =>
    (...args: unknown[]) => {
      const value: unknown = read(...args)
      lines.add(`saw ${name}(${args.map(shown).join(', ')}) give ${shown(value)}`)
      return value
    }
  const read = new Proxy(
    {},
    { get: (_, name: string) => noting(`game.read.${name}`, Reflect.get(play.game.read as object, name)) },
  )
  const game = new Proxy(play.game, {
    get(real, key: string) {
      if (key === 'read') return read
      return READERS.includes(key) ? noting(`game.${key}`, Reflect.get(real, key)) : Reflect.get(real, key)
    },
  })
  guard({ ...play, game, happened: noting('happened', play.happened) as Play['happened'] })
  return [...lines].slice(0, MOST)
}
