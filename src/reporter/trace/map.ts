import type { Pixel, Trace, TraceMap } from '../../beats/trace/trace.ts'
import { markup, pngUrl, type Markup } from './markup.ts'

type Plan = TraceMap['plans'][number]
type Ticks = Pick<Plan, 'from' | 'to'>

const LONGEST_LABEL = 48
const LEGEND = {
  player: 'player',
  walked: 'walked',
  ahead: 'still to come',
  route: 'planned',
  target: 'target',
  blocker: 'blocker',
}

export function mapPanel({ maps, lastTick, results, heading }: Trace): Markup {
  const lastBeat = { from: Math.round((results.at(-1)?.from ?? 0) * heading.fps), to: lastTick }
  const drawn = maps.map((map, index) => drawing(map, lastBeat, index === maps.length - 1))
  return markup`<section id="map" aria-label="Map">
<h2>Map</h2>
<div class="frame">${drawn.length > 0 ? drawn : markup`<p class="empty">No map was drawn.</p>`}</div>
<ul class="legend">${Object.entries(LEGEND).map(([mark, name]) => markup`<li class="${mark}">${name}</li>`)}</ul>
</section>`
}

function drawing(map: TraceMap, lastBeat: Ticks, isShown: boolean) {
  const { from, width, height, png, path, plans } = map
  const line = path.map(({ x, y, leaps }, index) => `${leaps || index === 0 ? 'M' : 'L'}${x},${y}`).join(' ')
  const poses = JSON.stringify(path.map(({ tick, x, y, facing }) => [tick, x, y, facing]))
  // What blocked the way in the end is marked all through that beat.
  const ending = plans.findLast((plan) => plan.to >= lastBeat.to)
  return markup`<svg viewBox="0 0 ${width} ${height}" data-from="${from}" data-poses="${poses}"${!isShown && ' hidden'}
 role="img" aria-label="The level from above, as it was when the run ended">
<image width="${width}" height="${height}" href="${pngUrl(png)}"/>
<path class="ahead" d="${line}"/><path class="walked" d="${line}"/>
${plans.map((plan) => planOn(plan, plan === ending))}
${plans.map((plan) => blockerOn(map, plan === ending ? { ...plan, ...lastBeat } : plan, plan === ending))}
<g class="player" hidden><path d="M0,0 L42,-26 A49,49 0 0 1 42,26 Z"/><circle r="7"/></g>
</svg>`
}

const translation = ({ x, y }: Pixel) => `translate(${x} ${y})`
const during = ({ from, to }: Ticks, isShown: boolean) =>
  markup`data-from="${from}" data-to="${to}"${!isShown && ' hidden'}`

function planOn(plan: Plan, isShown: boolean) {
  const { route, target } = plan
  return markup`<g class="plan" ${during(plan, isShown)}>
${route.length > 0 && markup`<polyline class="route" points="${route.map(({ x, y }) => `${x},${y}`).join(' ')}"/>`}
${target && markup`<g class="target" transform="${translation(target)}"><circle r="13"/><circle r="2"/></g>`}
</g>\n`
}

function blockerOn(map: TraceMap, plan: Plan, isShown: boolean) {
  const { blocker } = plan
  if (!blocker) return undefined
  return markup`<g class="blocker" ${during(plan, isShown)} transform="${translation(blocker)}">
<path d="M-9,-9 9,9 M9,-9 -9,9"/>${label(map, blocker)}</g>\n`
}

/** On the side of its mark that has more room. */
function label({ width, height }: TraceMap, { x, y, label: text }: Pixel & { label: string }) {
  const short = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text
  const isOnTheRight = x > width / 2
  const dx = isOnTheRight ? -14 : 14
  const anchor = isOnTheRight ? 'end' : 'start'
  return markup`<title>${text}</title><text x="${dx}" y="${y > height / 2 ? -16 : 30}" text-anchor="${anchor}">${short}</text>`
}
