import type { Scope } from '../loads/scope.ts'
import { ORIGIN } from '../../server/protocol.ts'
import type { PageWindow } from '../realm/realm.ts'
import type { Tab } from '../tab.ts'
import { cloneInto, listOf, type Transfer } from './clone.ts'

/** Messages between the realms of one page. */
export interface Post {
  /** The event that carries a copy of `data` to the realm of `global`. */
  pack(global: PageWindow, data: unknown, transfer: Transfer, init?: MessageEventInit): MessageEvent
  /** Gives a realm `structuredClone` and the channels. */
  install(scope: Scope): void
}

/** Each message is a task that is due at once, on game time. */
export function createPost({ window, clock, events }: Tab): Post {
  const deliver = (target: EventTarget, event: Event, isOpen: () => boolean) =>
    clock.after(0, 'a message', () => isOpen() && events.fireNow(target, event), 'postMessage')

  interface End {
    /** The realm that holds this port now. */
    global: PageWindow
    other?: MessagePort
    /** What came before `start()`. */
    held?: MessageEvent[]
    onmessage: unknown
  }
  const ends = new WeakMap<object, End>()

  class MessagePort extends window.EventTarget {
    get onmessage() {
      return ends.get(this)!.onmessage
    }
    set onmessage(handler) {
      ends.get(this)!.onmessage = handler
      this.start()
    }
    postMessage(data: unknown, transfer?: Transfer) {
      const { other } = ends.get(this)!
      if (!other) return
      const { global, held } = ends.get(other)!
      const event = post.pack(global, data, transfer)
      if (held) held.push(event)
      else deliver(other, event, () => !closed.has(other))
    }
    start() {
      const end = ends.get(this)!
      for (const event of end.held ?? []) deliver(this, event, () => !closed.has(this))
      end.held = undefined
    }
    close() {
      closed.add(this)
      ends.get(this)!.other = undefined
    }
  }
  const closed = new WeakSet<object>()
  const listening = new Map<EventTarget & { name: string }, PageWindow>()

  const post: Post = {
    pack(global, data, transfer, init) {
      const list = listOf(transfer)
      const ports = list.filter((item) => ends.has(item)) as globalThis.MessagePort[]
      const copy = cloneInto(global, window, data, list)
      for (const port of ports) ends.get(port)!.global = global
      // happy-dom's constructor would turn `undefined` into `null`.
      return Object.assign(new window.MessageEvent('message', { ...init, ports }), { data: copy })
    },
    install({ realm }) {
      const { global } = realm
      class MessageChannel {
        readonly port1 = new MessagePort()
        readonly port2 = new MessagePort()
        constructor() {
          ends.set(this.port1, { global, other: this.port2, held: [], onmessage: null })
          ends.set(this.port2, { global, other: this.port1, held: [], onmessage: null })
        }
      }
      class BroadcastChannel extends window.EventTarget {
        readonly name: string
        onmessage = null
        constructor(name: string) {
          super()
          this.name = String(name)
          listening.set(this, global)
        }
        postMessage(data: unknown) {
          if (!listening.has(this)) throw new DOMException('Channel is closed', 'InvalidStateError')
          for (const [channel, its] of listening) {
            if (channel === this || channel.name !== this.name) continue
            deliver(channel, post.pack(its, data, [], { origin: ORIGIN }), () => listening.has(channel))
          }
        }
        close() {
          listening.delete(this)
        }
      }
      const structuredClone = (value: unknown, transfer?: Transfer) =>
        cloneInto(global, window, value, listOf(transfer))
      realm.expose({ MessageChannel, MessagePort, BroadcastChannel, structuredClone })
    },
  }
  return post
}
