import type { PageWindow } from '../realm/realm.ts'
import { refusal, type Guard, type Guards } from './guards.ts'

const MARGIN = /^\s*([+-]?[\d.e+-]+(%|[a-z]+)\s*){0,4}$/i

const needs =
  (name: string, count: number): Guard =>
  ({ length }) => {
    if (length < count) throw new TypeError(`Failed to construct '${name}': ${count} required, but ${length} present.`)
  }

const event: Guard = (args) => {
  if (args.length === 0) throw new TypeError('An event needs a type.')
  if (args[1] !== undefined && args[1] !== null && Object(args[1]) !== args[1])
    throw new TypeError(`The second argument of the event '${args[0]}' is not an object.`)
}

const parts: Guard = ([list = []]) => {
  if (typeof list !== 'object' || !(Symbol.iterator in Object(list)))
    throw new TypeError('The parts of a Blob or a File must be an array.')
}

export function refuseInConstructors(window: PageWindow, guards: Guards): void {
  guards.constructors({
    Event: event,
    CustomEvent: event,
    KeyboardEvent: event,
    MouseEvent(args) {
      event(args)
      if (![args[1]?.clientX ?? 0, args[1]?.clientY ?? 0].every((at) => Number.isFinite(Number(at))))
        throw new TypeError('MouseEvent: clientX and clientY must be finite.')
    },
    Blob: parts,
    File(args) {
      needs('File', 2)(args)
      parts(args)
    },
    Worker: needs('Worker', 1),
    BroadcastChannel: needs('BroadcastChannel', 1),
    FontFace: needs('FontFace', 2),
    FormData([form]) {
      if (form !== undefined && form?.localName !== 'form')
        throw new window.TypeError("FormData: parameter 1 is not of type 'HTMLFormElement'.")
    },
    IntersectionObserver([, options]) {
      if ([options?.threshold].flat().some((threshold) => threshold < 0 || threshold > 1))
        throw new window.RangeError('IntersectionObserver: a threshold must be from 0 to 1.')
      if (!MARGIN.test(options?.rootMargin ?? '') && !/\b0\b/.test(options.rootMargin))
        throw refusal('SyntaxError', 'IntersectionObserver: rootMargin must be in pixels or percent.')
    },
  })
}
