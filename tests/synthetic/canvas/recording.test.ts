import { expect, test, vi } from 'vitest'
import { boot } from 'vitest-playthrough'
import { skia } from '../../../src/page/canvas/skia.ts'

async function pens(count) {
  await boot({ start() {}, ready: () => true, allowErrors: ['scrolled unread'] })
  const canvasOf = () => Object.assign(document.createElement('canvas'), { width: 16, height: 16 })
  return Array.from({ length: count }, () => canvasOf().getContext('2d'))
}
const at = (pen, x, y) => [...pen.getImageData(x, y, 1, 1).data]

test.for([
  ['cleared', (pen) => pen.clearRect(0, 0, 16, 16)],
  ['painted over', (pen) => pen.fillRect(0, 0, 16, 16)],
  ['resized', (pen) => (pen.canvas.width = 16)],
  ['cleared in part', (pen) => pen.clearRect(0, 0, 8, 8)],
])('a HUD that is %s on every frame is not rasterised until it is read', async ([, wipe]) => {
  const [pen] = await pens(1)
  const rasterise = vi.spyOn(skia(), 'createCanvas').mockClear()
  for (let frame = 0; frame <= 80_000; frame++) {
    wipe(pen)
    pen.fillStyle = `rgb(${frame % 256}, 0, 0)`
    pen.fillRect(0, 0, 4, 4)
  }
  expect(rasterise).not.toHaveBeenCalled()
  expect(at(pen, 1, 1)).toEqual([80_000 % 256, 0, 0, 255])
  expect(rasterise).toHaveBeenCalledOnce()
})

test('a canvas that is never cleared keeps its first stroke', async () => {
  const [pen] = await pens(1)
  pen.fillStyle = 'lime'
  pen.fillRect(0, 0, 1, 1)
  for (let i = 0; i < 80_000; i++) pen.fillRect(8, 8, 1, 1)
  expect([at(pen, 0, 0), at(pen, 4, 4)]).toEqual([
    [0, 255, 0, 255],
    [0, 0, 0, 0],
  ])
})

test('two canvases can be drawn into each other for ever', async () => {
  const both = await pens(2)
  both[0].fillRect(3, 3, 1, 1)
  for (let frame = 0; frame < 10_000; frame++) {
    const [from, to] = frame % 2 ? both.toReversed() : both
    to.clearRect(0, 0, 16, 16)
    to.drawImage(from.canvas, 0, 0)
  }
  expect(at(both[0], 3, 3)).toEqual([0, 0, 0, 255])
})

test('a canvas that scrolls is true when it is read, and a meter that nobody reads is never rasterised', async () => {
  const [read, meter] = await pens(2)
  function scroll(pen, frames) {
    for (let frame = 0; frame < frames; frame++) {
      pen.drawImage(pen.canvas, 1, 0, 15, 16, 0, 0, 15, 16)
      pen.fillStyle = `rgb(${frame % 256}, 0, 0)`
      pen.fillRect(15, 0, 1, 16)
    }
  }
  scroll(read, 20)
  expect(at(read, 10, 0)).toEqual([14, 0, 0, 255])
  scroll(read, 700)
  expect(at(read, 10, 0)).toEqual([694 % 256, 0, 0, 255])

  const rasterise = vi.spyOn(skia(), 'createCanvas').mockClear()
  scroll(meter, 40_000)
  expect(rasterise).not.toHaveBeenCalled()
  expect(() => at(meter, 10, 0)).toThrow(/scrolled unread/)
})

test('text has the same width and pixels whichever font of the machine it names', async () => {
  const drawn = (await pens(2)).map((pen, i) => {
    pen.font = `14px ${['"DejaVu Sans"', '"No Such Font"'][i]}`
    pen.fillText('Wg', 0, 12)
    return [pen.measureText('Wg').width, pen.canvas.toDataURL()]
  })
  expect(drawn[0]).toEqual(drawn[1])
  expect(drawn[0][0]).toBe(21)
})

test('a canvas gives its pixels to the pictures of a trace', async () => {
  const [pen] = await pens(1)
  pen.fillStyle = 'red'
  pen.fillRect(0, 0, 16, 16)
  const { width, data } = pen.canvas[Symbol.for('vitest-playthrough.pixels')]()
  expect([width, ...data.subarray(0, 4)]).toEqual([16, 255, 0, 0, 255])
})
