import { createBirpc, type BirpcReturn } from 'birpc'

const CHUNK = 0x8000

function toBase64(bytes: Uint8Array): string {
  let text = ''
  for (let at = 0; at < bytes.length; at += CHUNK) text += String.fromCharCode(...bytes.subarray(at, at + CHUNK))
  return btoa(text)
}

export function fromBase64(base64: string): Uint8Array {
  const text = atob(base64)
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
  return bytes
}

function pack(this: Record<string, unknown>, key: string, value: unknown) {
  // `value` has been through its own `toJSON`.
  const given = this[key]
  if (given instanceof Uint8Array) return { $bytes: toBase64(given) }
  return given instanceof Error ? { $error: given.message } : value
}

function unpack(_key: string, value: any): unknown {
  if (typeof value?.$bytes === 'string') return fromBase64(value.$bytes)
  return typeof value?.$error === 'string' ? new Error(value.$error) : value
}

export interface TextChannel {
  post: (text: string) => void
  on: (receive: (text: string) => void) => void
}

/** Calls over the DevTools protocol, which carries only text. */
export function rpcOverText<Remote extends object>(channel: TextChannel, own: object): BirpcReturn<Remote, object> {
  return createBirpc<Remote, object>(own, {
    ...channel,
    serialize: (message) => JSON.stringify(message, pack),
    deserialize: (text: string) => JSON.parse(text, unpack),
    timeout: -1,
  })
}
