import type { Tab } from '../../tab.ts'

export interface DragItem {
  type: string
  data: string | File
}

/** https://html.spec.whatwg.org/multipage/dnd.html#the-drag-data-store */
export interface DragStore {
  items: DragItem[]
  /** Under 'protected' only the types can be read. Once its event is over, a `DataTransfer` is 'closed'. */
  mode: 'write' | 'read' | 'protected' | 'closed'
  effectAllowed: string
  dropEffect: string
}

/** The drop effects that each value of `effectAllowed` allows. The first is the one that Chromium offers a target. */
export const EFFECTS: ReadonlyMap<string, string[]> = new Map([
  ['none', []],
  ['copy', ['copy']],
  ['move', ['move']],
  ['link', ['link']],
  ['copyMove', ['move', 'copy']],
  ['copyLink', ['link', 'copy']],
  ['linkMove', ['move', 'link']],
  ['all', ['copy', 'move', 'link']],
  ['uninitialized', ['copy', 'move', 'link']],
])

const OLD_TYPES = new Map([
  ['text', 'text/plain'],
  ['url', 'text/uri-list'],
])

function typeOf(format: unknown): string {
  const type = String(format).trim().toLowerCase()
  return OLD_TYPES.get(type) ?? (type.startsWith('text/plain;') ? 'text/plain' : type)
}

const isText = ({ data }: DragItem) => typeof data === 'string'

/** Replaces happy-dom's `DataTransfer`, which can always be read and written. Returns the function that makes one for a store. */
export function installDataTransfer({ window, realm, clock }: Tab): (store: DragStore) => object {
  const STORE = Symbol('store')
  const listed = ({ mode, items }: DragStore) => (mode === 'closed' ? [] : items)
  const isReadable = ({ mode }: DragStore) => mode === 'write' || mode === 'read'

  class DataTransferItem {
    readonly kind: string
    readonly type: string
    readonly #data: () => DragItem['data'] | undefined
    constructor(store: DragStore, item: DragItem) {
      this.kind = isText(item) ? 'string' : 'file'
      this.type = item.type
      this.#data = () => (isReadable(store) ? item.data : undefined)
    }
    getAsString(callback?: (text: string) => void) {
      const data = this.#data()
      if (callback && typeof data === 'string') clock.after(0, 'getAsString', () => callback(data))
    }
    getAsFile() {
      return this.kind === 'file' ? (this.#data() ?? null) : null
    }
  }

  class DataTransferItemList {
    readonly #store: DragStore
    constructor(store: DragStore) {
      this.#store = store
      Object.assign(this, [...this])
    }
    get length() {
      return listed(this.#store).length
    }
    *[Symbol.iterator]() {
      for (const item of listed(this.#store)) yield new DataTransferItem(this.#store, item)
    }
    add(data: string | File, type?: string) {
      const store = this.#store
      if (store.mode !== 'write') return null
      const item =
        type === undefined ? { type: (data as File).type, data } : { type: typeOf(type), data: String(data as string) }
      if (isText(item) && store.items.some((other) => isText(other) && other.type === item.type))
        throw new window.DOMException(`An item already exists for type '${item.type}'.`, 'NotSupportedError')
      store.items.push(item)
      return new DataTransferItem(store, item)
    }
    remove(index: number) {
      if (this.#store.mode !== 'write') throw new window.DOMException('The list is not writable.', 'InvalidStateError')
      this.#store.items.splice(index, 1)
    }
    clear() {
      if (this.#store.mode === 'write') this.#store.items = []
    }
  }

  class DataTransfer {
    [STORE]: DragStore = { items: [], mode: 'write', effectAllowed: 'none', dropEffect: 'none' }
    get dropEffect() {
      return this[STORE].dropEffect
    }
    set dropEffect(effect: string) {
      if (effect === 'none' || EFFECTS.get('all')!.includes(effect)) this[STORE].dropEffect = effect
    }
    get effectAllowed() {
      return this[STORE].effectAllowed
    }
    set effectAllowed(effects: string) {
      if (this[STORE].mode === 'write' && EFFECTS.has(effects)) this[STORE].effectAllowed = effects
    }
    get items() {
      return new DataTransferItemList(this[STORE])
    }
    get types() {
      const items = listed(this[STORE])
      const types = items.filter(isText).map(({ type }) => type)
      return Object.freeze(window.Array.from(items.every(isText) ? types : [...types, 'Files']))
    }
    get files() {
      const files = isReadable(this[STORE]) ? this[STORE].items.filter((item) => !isText(item)) : []
      return Object.assign(
        new window.FileList(),
        files.map(({ data }) => data),
      )
    }
    getData(format: string) {
      const item = this[STORE].items.find((one) => isText(one) && one.type === typeOf(format))
      const text = item && isReadable(this[STORE]) ? (item.data as string) : ''
      return /^url$/i.test(format) ? (text.split(/\r?\n/).find((line) => !line.startsWith('#')) ?? '') : text
    }
    setData(format: string, data: unknown) {
      if (this[STORE].mode !== 'write') return
      this.clearData(String(format))
      this[STORE].items.push({ type: typeOf(format), data: String(data) })
    }
    clearData(format?: string) {
      const store = this[STORE]
      const isMeant = (item: DragItem) => isText(item) && (format === undefined || item.type === typeOf(format))
      if (store.mode === 'write') store.items = store.items.filter((item) => !isMeant(item))
    }
    setDragImage(image: unknown) {
      if (!(image instanceof window.Element)) throw new TypeError("setDragImage: parameter 1 is not of type 'Element'.")
    }
  }

  realm.expose({ DataTransfer, DataTransferItem, DataTransferItemList })
  return (store) => Object.assign(new DataTransfer(), { [STORE]: store })
}
