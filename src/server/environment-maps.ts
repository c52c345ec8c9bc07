import type { Reply } from './protocol.ts'

// Libraries such as drei fetch their lighting from hosts of their own, and throw without it. Nothing is drawn here, so
// an even grey lights a scene as well as the real one.

const [WIDTH, HEIGHT] = [64, 32]
const GREY = 0.5

/** A stand-in for the picture, if the URL is of a high dynamic range one. */
export function environmentMapFor({ pathname }: URL): Reply | undefined {
  const ending = /\.(hdr|exr)$/i.exec(pathname)?.[1].toLowerCase()
  if (!ending) return undefined
  const bytes = ending === 'hdr' ? radiance() : openExr()
  const headers = { 'content-type': 'application/octet-stream', 'content-length': String(bytes.length) }
  return { status: 200, headers, bytes }
}

/** Each line is run-length coded, as one run for each channel. The fourth is the exponent, biased by 128. */
function radiance(): Buffer {
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${HEIGHT} +X ${WIDTH}\n`
  const runs = [GREY * 256, GREY * 256, GREY * 256, 128].flatMap((value) => [128 + WIDTH, value])
  const line = Buffer.from([2, 2, 0, WIDTH, ...runs])
  return Buffer.concat([Buffer.from(header), ...Array.from({ length: HEIGHT }, () => line)])
}

const ints = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer)
const floats = (...values: number[]) => Buffer.from(Float32Array.from(values).buffer)
const text = (value: string) => Buffer.from(`${value}\0`)

/** Uncompressed scan lines of floats: https://openexr.com/en/latest/OpenEXRFileLayout.html */
function openExr(): Buffer {
  const [MAGIC, VERSION, FLOAT] = [20000630, 2, 2]
  const attribute = (name: string, type: string, value: Buffer) => [text(name), text(type), ints(value.length), value]
  const channels = ['A', 'B', 'G', 'R']
  const channelList = Buffer.concat([...channels.flatMap((name) => [text(name), ints(FLOAT, 0, 1, 1)]), text('')])
  const area = ints(0, 0, WIDTH - 1, HEIGHT - 1)
  const header = Buffer.concat([
    ints(MAGIC, VERSION),
    ...attribute('channels', 'chlist', channelList),
    ...attribute('compression', 'compression', Buffer.of(0)),
    ...attribute('dataWindow', 'box2i', area),
    ...attribute('displayWindow', 'box2i', area),
    ...attribute('lineOrder', 'lineOrder', Buffer.of(0)),
    ...attribute('pixelAspectRatio', 'float', floats(1)),
    ...attribute('screenWindowCenter', 'v2f', floats(0, 0)),
    ...attribute('screenWindowWidth', 'float', floats(1)),
    text(''),
  ])
  const pixels = floats(...channels.flatMap((name) => Array<number>(WIDTH).fill(name === 'A' ? 1 : GREY)))
  const lines = Array.from({ length: HEIGHT }, (_, y) => Buffer.concat([ints(y, pixels.length), pixels]))
  const firstLineAt = header.length + HEIGHT * 8
  const offsets = lines.map((line, y) => ints(firstLineAt + y * line.length, 0))
  return Buffer.concat([header, ...offsets, ...lines])
}
