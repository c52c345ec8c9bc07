import { IS_BROKEN } from '../canvas/images.ts'
import { isStrictColour } from '../canvas/paints.ts'
import type { PageWindow } from '../realm/realm.ts'
import { refusal, type Guard, type Guards } from './guards.ts'

const REPETITION = /^(repeat(-x|-y)?|no-repeat|)$/

function checkSource(api: string, source: any) {
  if (source?.[IS_BROKEN])
    throw refusal('InvalidStateError', `${api}: the image ${source.src.slice(0, 200)} is broken.`)
  const isCanvas = typeof source?.getContext === 'function'
  if (isCanvas && source.width * source.height === 0)
    throw refusal('InvalidStateError', `${api}: the image is a canvas with a width or height of 0.`)
}

function checkFont(font: unknown) {
  if (!/\d|small|medium|large|^(caption|icon|menu|message-box|status-bar)$/i.test(String(font)))
    throw refusal('SyntaxError', `'${String(font)}' is not a font: it needs a size and a family.`)
}

const counts =
  (api: string, ...allowed: number[]): Guard =>
  ({ length }) => {
    if (length < allowed.at(-1)! && !allowed.includes(length))
      throw new TypeError(`${api}: it takes ${allowed.join(', ')} arguments, but got ${length}.`)
  }
const setTransformCount = counts('setTransform', 6)
const drawImageCount = counts('drawImage', 3, 5, 9)

/** What the 2D canvas refuses, beyond its signatures: https://html.spec.whatwg.org/multipage/canvas.html */
export function refuseInCanvas(window: PageWindow, guards: Guards): void {
  const fillRule: Guard = (args) => {
    const rule = args[args[0] instanceof window.Path2D ? 1 : 0]
    if (rule !== undefined && rule !== 'nonzero' && rule !== 'evenodd')
      throw new TypeError(`'${String(rule)}' is neither a Path2D nor a fill rule.`)
  }
  guards.methods(window.CanvasRenderingContext2D.prototype, {
    fill: fillRule,
    clip: fillRule,
    stroke(args) {
      if (args.length > 0 && !(args[0] instanceof window.Path2D))
        throw new TypeError("stroke: parameter 1 is not of type 'Path2D'.")
    },
    setTransform: (args) => {
      if (typeof args[0] === 'number') setTransformCount(args)
      else if (args.length < 6) args.splice(0, args.length, args[0] ?? undefined)
    },
    drawImage(args) {
      drawImageCount(args)
      checkSource('drawImage', args[0])
    },
    createPattern([source, repetition]) {
      checkSource('createPattern', source)
      if (!REPETITION.test(repetition === null ? '' : String(repetition)))
        throw refusal('SyntaxError', `createPattern: '${repetition}' is not a repetition.`)
    },
    createRadialGradient(args) {
      if (args[2] < 0 || args[5] < 0) throw refusal('IndexSizeError', 'createRadialGradient: a radius is negative.')
    },
    createImageData([first, height]) {
      if (!(first instanceof window.ImageData) && !(Number.isFinite(Number(first)) && Number.isFinite(Number(height))))
        throw new TypeError('createImageData: it takes an ImageData, or a finite width and height.')
    },
    roundRect(args) {
      if (!args.slice(0, 4).every((value) => Number.isFinite(Number(value)))) return
      const radii = [args[4]].flat()
      if (radii.length < 1 || radii.length > 4) throw new RangeError('roundRect: it takes one to four radii.')
      if (radii.some((radius) => radius < 0 && radius > -Infinity))
        throw new RangeError('roundRect: a radius is negative.')
    },
  })
  const { fonts } = window.document
  const load = fonts.load.bind(fonts)
  guards.methods(fonts, { check: ([font]) => checkFont(font) })
  fonts.load = async (font, text) => {
    checkFont(font)
    return load(font, text)
  }
  guards.methods(window.CanvasGradient.prototype, {
    addColorStop([offset, colour]) {
      if (offset >= 0 && offset <= 1 && !isStrictColour(String(colour)))
        throw refusal('SyntaxError', `addColorStop: '${colour}' could not be parsed as a colour.`)
    },
  })
}
