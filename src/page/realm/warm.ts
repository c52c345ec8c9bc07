import { runInContext } from 'node:vm'
import { createRealm, type Realm, type Reuse } from './realm.ts'
import { Snapshot } from './snapshot.ts'

/** V8 keeps a little of each game for as long as the realm lives. */
const MOST_USES = 1000

/** The built-ins that no global leads to. */
const UNNAMED_BUILT_INS = `[
  [].values(), new Map().values(), new Set().values(), ''[Symbol.iterator](), ''.matchAll(/a/g),
  function* () {}, async function () {}, async function* () {},
].map(Object.getPrototypeOf)`

interface Kept {
  page: string
  realm: Realm & { reuse: Reuse }
  builtIns: Snapshot
  exposed: string[]
  uses: number
}

/**
 * Hands one realm to run after run of a page, so that V8 optimises three once. Between runs its built-ins and its three are
 * put back as they were. A page that leaves anything that cannot be put back gets fresh realms from then on.
 */
export class WarmRealm {
  /** How many times it has given a realm that had played before. */
  reuses = 0
  #kept: Kept | undefined
  readonly #unfit = new Set<string>()

  /** The page that had it before must have closed, and nobody may still look at that page. */
  realmFor(page: string): Realm {
    const kept = this.#kept
    const isDue = kept?.page === page && kept.uses++ < MOST_USES
    if (isDue && restore(kept)) {
      this.reuses++
      return kept.realm
    }
    if (isDue) this.#unfit.add(page)
    this.#kept = this.#unfit.has(page) ? undefined : keep(page)
    return this.#kept?.realm ?? createRealm()
  }

  /** For after a run that went wrong, whose code may not have stopped. */
  discard(): void {
    this.#kept = undefined
  }

  /** For when a warm realm and a fresh one have disagreed. The page that played last gets fresh realms from now on. */
  distrust(): void {
    if (this.#kept) this.#unfit.add(this.#kept.page)
    this.discard()
  }
}

function keep(page: string): Kept {
  const realm = createRealm()
  const { global } = realm
  const roots = [global, ...(runInContext(UNNAMED_BUILT_INS, global) as object[])]
  // The rest are Node's, and are shared by fresh realms too.
  const builtIns = new Snapshot(roots, (object) => !(object instanceof Object))
  const reuse: Reuse = { isSpoilt: false, isBuiltIn: (object) => builtIns.has(object) }
  return { page, realm: Object.assign(realm, { reuse }), builtIns, exposed: [...realm.exposed], uses: 1 }
}

function restore({ realm, builtIns, exposed }: Kept): boolean {
  const { isSpoilt, restoreThree } = realm.reuse
  realm.exposed.clear()
  for (const name of exposed) realm.exposed.add(name)
  return !isSpoilt && restoreThree !== undefined && builtIns.restore() && restoreThree()
}
