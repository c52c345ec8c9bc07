import { rpcOverText } from '../messages.ts'
import { TO_NODE, TO_PAGE } from '../protocol.ts'

/** Offers `own` to Node, tells it so, and gives what Node offers. */
export function connectToNode<Remote extends object>(own: object) {
  const post = Reflect.get(globalThis, TO_NODE) as (text: string) => void
  const node = rpcOverText<Remote>({ post, on: (receive) => void Reflect.set(globalThis, TO_PAGE, receive) }, own)
  post('')
  return node
}
