import type { Pixel, Trace, TraceMap } from '../../beats/trace/trace.ts'
import { markup, pngUrl, type Markup } from './markup.ts'

const LONGEST_LABEL = 48

export function mapPanel({ maps, lastTick }: Trace): Markup {
  const drawn = maps.map((map, index) => drawing(map, lastTick, index === maps.length - 1))
  return markup`<section id="map" aria-label="Map">
<h2>Map <small class="legend"><span class="walked">walked</span> <span class="route">planned</span>
<span class="target">target</span> <span class="blocker">blocker</span></small></h2>
<div class="frame">${drawn.length > 0 ? drawn : markup`<p class="empty">No map was drawn.</p>`}</div>
</section>`
}

function drawing(map: TraceMap, lastTick: number, isShown: boolean) {
  const { from, width, height, png, path, plans } = map
  const line = path.map(({ x, y, leaps }, index) => `${leaps || index === 0 ? 'M' : 'L'}${x},${y}`).join(' ')
  const poses = JSON.stringify(path.map(({ tick, x, y, facing }) => [tick, x, y, facing]))
  return markup`<svg viewBox="0 0 ${width} ${height}" data-from="${from}" data-poses="${poses}"${!isShown && ' hidden'}
 role="img" aria-label="The level from above, as it was when the run ended">
<image width="${width}" height="${height}" href="${pngUrl(png)}"/>
<path class="whole" d="${line}"/><path class="walked" d="${line}"/>
${plans.map((plan) => planOn(map, plan, plan.to >= lastTick))}
<g class="body" hidden><path d="M0,0 L42,-26 A49,49 0 0 1 42,26 Z"/><circle r="7"/></g>
</svg>`
}

function planOn(map: TraceMap, { from, to, route, target, blocker }: TraceMap['plans'][number], isShown: boolean) {
  const at = ({ x, y }: Pixel) => `translate(${x} ${y})`
  return markup`<g class="plan" data-from="${from}" data-to="${to}"${!isShown && ' hidden'}>
${route.length > 0 && markup`<polyline class="route" points="${route.map(({ x, y }) => `${x},${y}`).join(' ')}"/>`}
${target && markup`<g class="target" transform="${at(target)}"><circle r="13"/><circle r="2"/></g>`}
${blocker && markup`<g class="blocker" transform="${at(blocker)}"><path d="M-9,-9 9,9 M9,-9 -9,9"/>${label(map, blocker)}</g>`}
</g>\n`
}

/** On the side of its mark that has more room. */
function label({ width, height }: TraceMap, { x, y, label: text }: Pixel & { label: string }) {
  const short = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text
  const [dx, anchor] = x > width / 2 ? [-14, 'end'] : [14, 'start']
  return markup`<title>${text}</title><text x="${dx}" y="${y > height / 2 ? -16 : 30}" text-anchor="${anchor}">${short}</text>`
}
