import type { Patch, Untried } from '../../explore/coverage.ts'
import type { Expedition } from '../../explore/expedition.ts'
import type { Finding } from '../../explore/findings.ts'
import type { LevelMap } from '../../explore/protocol.ts'
import { show } from '../../text/wording.ts'
import { count } from '../lines.ts'
import { Markup, markup, pngUrl } from '../trace/markup.ts'
import { STYLE } from '../trace/style.ts'
import { coverageOf, sequelOf } from './lines.ts'

const OWN_STYLE = `
article { display: grid; gap: 12px; margin-bottom: 20px }
article > h2 { font-size: 16px }
.columns { display: grid; gap: 12px; grid-template-columns: 3fr 2fr; align-items: start }
.columns > div { display: grid; gap: 12px }
.card { overflow: hidden; border: 1px solid var(--line); border-radius: 6px; background: var(--panel) }
.card h3 { padding: 8px 12px; font-size: 13px }
.card svg { display: block; width: 100%; background: #000 }
.card dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 2px 14px; max-height: 24em; overflow: auto; padding: 0 12px 10px }
.card dt { color: var(--dim) }
svg .covered { fill: var(--walked); fill-opacity: .4 }
svg .missed { fill: #000; fill-opacity: .45; stroke: var(--route); stroke-width: 1.5 }
svg .pin circle { fill: var(--blocker); stroke: #fff; stroke-width: 3 }
svg .pin text { fill: #fff; font-size: 20px; font-weight: 700; text-anchor: middle; dominant-baseline: central }
.legend .covered::before { content: '■'; color: var(--walked) }
.legend .missed::before { content: '□'; color: var(--route) }
.legend .pin::before { content: '●'; color: var(--blocker) }
.finding { display: grid; gap: 4px; padding: 10px 14px; border-left: 4px solid var(--failed); border-radius: 6px;
  background: color-mix(in srgb, var(--failed) 9%, var(--panel)) }
.finding:target { outline: 2px solid var(--pick) }
.finding h3 { color: var(--failed); font-size: 15px }
.finding .steps { padding: 6px 10px; border-radius: 4px; background: var(--panel); user-select: all }
.finding p { color: var(--dim); font-size: 12.5px }
.finding p code { user-select: all }
.finding a { color: var(--pick) }
@media (max-width: 900px) { .columns { grid-template-columns: 1fr } }
`

/** One HTML file that needs nothing else. `traceOf` gives the name of a finding's trace, which lies beside it. */
export function explorePage(
  expeditions: Expedition[],
  {
    seed,
    isInterrupted,
    traceOf,
  }: { seed: string; isInterrupted: boolean; traceOf: (finding: Finding) => string | undefined },
): string {
  const all = expeditions.flatMap(({ findings }) => findings)
  const hasFailed = all.length > 0 || expeditions.some(({ broken }) => broken)
  const verdict = all.length > 0 ? count(all.length, 'finding') : hasFailed ? 'Failed' : 'Nothing found'
  const numberOf = (finding: Finding) => all.indexOf(finding) + 1
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${hasFailed ? '✗' : '✓'} Explored</title>
<link rel="icon" href="data:,">
<style>${new Markup(STYLE + OWN_STYLE)}</style>
</head>
<body>
<header>
<span class="verdict ${hasFailed ? 'failed' : 'passed'}">${verdict}</span>
<h1>Off the walkthrough</h1>
<p>explorer's seed ${seed}${isInterrupted && ' · interrupted'}</p>
</header>
<main>
${expeditions.map((expedition) => article(expedition, numberOf, traceOf))}
</main>
</body>
</html>
`.source
}

function article(
  expedition: Expedition,
  numberOf: (finding: Finding) => number,
  traceOf: (finding: Finding) => string | undefined,
) {
  const { subject, broken, tour, findings, coverage, notes } = expedition
  const { name } = subject.playthrough
  if (broken) {
    const { beat, reason } = broken.failure!
    return markup`<article><h2>${name}</h2>
<section class="finding"><h3>The walkthrough fails by itself, at ${show(beat)}, and is not explored</h3>
<pre>${reason}</pre><p>Repeat <code>${broken.repeat}</code></p></section></article>`
  }
  if (!tour) return undefined
  const { patches, untried } = coverage
  const maps = tour.maps.map((map, level) => {
    const first = tour.stops.findIndex((stop) => stop.level === level)
    const title = level === 0 ? 'Map' : `Map, after ${show(subject.playthrough.beats[first - 1])}`
    const pins = findings.filter((finding) => finding.level === level && finding.at)
    return (
      map &&
      mapCard(
        title,
        map,
        patches.filter((patch) => patch.level === level),
        pins,
        numberOf,
      )
    )
  })
  return markup`<article>
<h2>${name} <small>${coverageOf(expedition)}</small></h2>
${[...notes].map((note) => markup`<p class="note" role="note">${note}</p>`)}
<div class="columns">
<div>${maps.some(Boolean) ? maps : markup`<p class="note">No map was drawn.</p>`}</div>
<div>${findings.map((finding) => findingCard(finding, numberOf(finding), traceOf(finding)))}${untriedCard(untried)}</div>
</div>
</article>`
}

function mapCard(
  title: string,
  map: LevelMap,
  patches: Patch[],
  findings: Finding[],
  numberOf: (finding: Finding) => number,
) {
  const { width, height, png, origin, scale } = map
  const pixel = (value: number) => Math.round(value * 10) / 10
  const square = ({ x, z, span }: Patch) => {
    const side = pixel(0.92 * span * scale)
    return `M${pixel(origin.x + x * scale - side / 2)},${pixel(origin.y + z * scale - side / 2)}h${side}v${side}h${-side}z`
  }
  const squares = (isCovered: boolean) =>
    patches.flatMap((patch) => (patch.isCovered === isCovered ? square(patch) : [])).join('')
  const within = (value: number, most: number) => pixel(Math.min(Math.max(value, 18), most - 18))
  const pin = (finding: Finding) => {
    const [x, , z] = finding.at!
    const place = `${within(origin.x + x * scale, width)} ${within(origin.y + z * scale, height)}`
    return markup`<a class="pin" href="#finding-${numberOf(finding)}" transform="translate(${place})">
<title>${finding.kind}</title><circle r="16"/><text>${numberOf(finding)}</text></a>`
  }
  return markup`<section class="card" aria-label="Map"><h3>${title}</h3>
<svg viewBox="0 0 ${width} ${height}" aria-label="The level from above, with the ground that was covered and the findings">
<image width="${width}" height="${height}" href="${pngUrl(png)}"/>
<path class="covered" d="${squares(true)}"/><path class="missed" d="${squares(false)}"/>
${findings.map(pin)}
</svg>
<ul class="legend"><li class="covered">covered</li><li class="missed">not covered</li><li class="pin">finding</li></ul>
</section>`
}

function findingCard(finding: Finding, number: number, trace: string | undefined) {
  const { kind, beat, steps, hint, repeat } = finding
  return markup`<section class="finding" id="finding-${number}">
<h3>${number}. ${kind}, after ${show(beat)}</h3>
<pre class="steps">${steps.join('\n')}</pre>
<pre>${sequelOf(finding)}</pre>
${hint && markup`<p>${hint}</p>`}
<p>Repeat <code>${repeat}</code></p>
${trace && markup`<p><a href="${trace}">Trace</a></p>`}
</section>`
}

function untriedCard({ targets, verbs, buttons, pairs }: Untried) {
  const row = (name: string, items: string[]) => markup`<dt>${name}</dt><dd>${items.join(', ') || 'none'}</dd>`
  return markup`<section class="card" aria-label="Never tried"><h3>Never tried</h3><dl>
${row('Targets', targets)}${row('Verbs', verbs)}${row('Buttons', buttons)}
${pairs.map(({ target, verbs: left }) => row(`On ${target}`, left))}
</dl></section>`
}
