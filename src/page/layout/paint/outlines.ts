import type { LayoutBox } from '../boxes/box.ts'
import { parseLength, resolve } from '../css/lengths.ts'
import { asCall, split } from '../css/syntax.ts'
import { pointIn, type Point } from './transforms.ts'

/** Whether a point of its rectangle lies outside a rounded corner. */
export function isPastCorner({ style, width, height }: LayoutBox, { x, y }: Point) {
  const name = `border-${y < height / 2 ? 'top' : 'bottom'}-${x < width / 2 ? 'left' : 'right'}-radius`
  const [across, down] = [style.pixels(name, width), style.pixels(name, height)]
  if (across <= 0 || down <= 0) return false
  const fit = Math.min(1, width / 2 / across, height / 2 / down)
  const [u, v] = [1 - Math.min(x, width - x) / (across * fit), 1 - Math.min(y, height - y) / (down * fit)]
  return u > 0 && v > 0 && u * u + v * v > 1
}

/** `inset()`, `circle()`, `ellipse()` and `polygon()`. Any other shape is taken to be the whole box. */
export function isInClipPath(box: LayoutBox, { x, y }: Point): boolean {
  const { style, width, height } = box
  const [shape, inside = ''] = asCall(split(style.get('clip-path'))[0]) ?? []
  const length = (text: string | undefined, base: number) => resolve(parseLength(text ?? '', style), base)
  if (shape === 'inset') {
    const [top, right = top, bottom = top, left = right] = split(inside.split('round')[0])
    const [across, down] = [(text: string) => length(text, width) ?? 0, (text: string) => length(text, height) ?? 0]
    return x >= across(left) && x < width - across(right) && y >= down(top) && y < height - down(bottom)
  }
  if (shape === 'circle' || shape === 'ellipse') {
    const [radii, at = 'center'] = inside.split(/\bat\b/)
    const centre = pointIn(at, style, box)
    const [first, second] = split(radii)
    const nearest = [Math.min(centre.x, width - centre.x), Math.min(centre.y, height - centre.y)]
    const radius = length(first, Math.hypot(width, height) / Math.SQRT2) ?? Math.min(...nearest)
    const [a, b] =
      shape === 'circle' ? [radius, radius] : [length(first, width) ?? nearest[0], length(second, height) ?? nearest[1]]
    return Math.hypot((x - centre.x) / a, (y - centre.y) / b) < 1
  }
  if (shape !== 'polygon') return true
  const corners = split(inside, ',')
    .filter((corner) => /\d/.test(corner))
    .map((corner) => pointIn(corner, style, box))
  const crossed = corners.filter((from, index) => {
    const to = corners[(index + 1) % corners.length]
    return from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y)
  })
  return crossed.length % 2 === 1
}
