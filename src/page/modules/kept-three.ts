import type { TopLevel } from '../../three/top-level.ts'
import type { Random } from '../realm/random.ts'
import type { PageWindow, Reuse } from '../realm/realm.ts'
import { Snapshot } from '../realm/snapshot.ts'

/** One file of three, evaluated. */
export interface Evaluated {
  /** What it exports, as that is now. */
  exports(): unknown[]
  topLevel?: TopLevel
}

interface KeptFile extends Evaluated {
  topLevel: TopLevel
  /** The UUIDs that evaluating it drew, in order. */
  uuids: string[]
}

/** The files of a realm's three, as they were before any game had used them. */
export class KeptThree {
  readonly #global: PageWindow
  readonly #reuse: Reuse
  readonly #files = new Map<object, KeptFile>()
  /** The objects that have each of those UUIDs. Set once three is whole. */
  #owners: Map<string, { uuid: string }[]> | undefined

  constructor(global: PageWindow, reuse: Reuse) {
    this.#global = global
    this.#reuse = reuse
  }

  /**
   * The exports of a file, with all that evaluating it would have done to the page. `isLast` says that no other file of three
   * follows it. Whatever is unusual has it evaluated anew, which is always right.
   */
  exportsOf(file: object, isLast: boolean, random: Random, evaluate: () => Evaluated): unknown[] {
    const reuse = this.#reuse
    const kept = this.#files.get(file)
    const isSecondCopy = this.#owners !== undefined && !kept
    if (isSecondCopy || !random.isInstalledIn(this.#global)) reuse.isSpoilt = true
    if (reuse.isSpoilt) return evaluate().exports()
    if (kept) return this.#replay(kept, random)

    const { result, uuids } = random.recordUuids(evaluate)
    const { topLevel } = result
    if (topLevel && uuids) this.#files.set(file, { ...result, topLevel, uuids })
    else reuse.isSpoilt = true
    if (isLast && !reuse.isSpoilt) this.#save()
    return result.exports()
  }

  #replay(file: KeptFile, random: Random): unknown[] {
    for (const old of file.uuids) {
      const uuid = random.drawUuid()
      for (const owner of this.#owners!.get(old) ?? []) {
        owner.uuid = owner.uuid === old ? uuid : uuid.toUpperCase()
      }
    }
    file.topLevel.announce()
    return file.exports()
  }

  #save() {
    const reuse = this.#reuse
    const topLevels = [...this.#files.values()].map(({ topLevel }) => ({ topLevel, values: topLevel.read() }))
    const roots = topLevels.flatMap(({ topLevel, values }) =>
      Object.entries(values).flatMap(([name, value]) => (topLevel.remade.includes(name) ? [] : [value])),
    )
    const snapshot = new Snapshot(roots, (object) => {
      // Such an object is of the page that is open now.
      if (object instanceof Object) reuse.isSpoilt = true
      return !reuse.isSpoilt && !reuse.isBuiltIn(object)
    })
    if (!snapshot.isWhole) reuse.isSpoilt = true

    this.#owners = new Map()
    for (const owner of snapshot.owners('uuid') as { uuid: string }[]) {
      const uuid = String(owner.uuid).toLowerCase()
      this.#owners.set(uuid, [...(this.#owners.get(uuid) ?? []), owner])
    }
    reuse.restoreThree = () => {
      for (const { topLevel, values } of topLevels) topLevel.write(values)
      return snapshot.restore()
    }
  }
}
