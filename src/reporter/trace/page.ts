import type { Trace } from '../../beats/trace/trace.ts'
import { titleOf } from '../../disturb/plans.ts'
import { count } from '../lines.ts'
import { logPanel } from './log.ts'
import { mapPanel } from './map.ts'
import { clock, Markup, markup } from './markup.ts'
import { filmstrip, hudPanel, viewPanel } from './shots.ts'
import { STYLE } from './style.ts'
import { beatList, timeline } from './timeline.ts'
import { viewer } from './viewer.ts'

/** One HTML file that needs nothing else. All is in its markup, and the script only picks what is shown. */
export function tracePage(trace: Trace): string {
  const { heading, results, notes, file } = trace
  const { name, build, seed, fps, disturbance, fromSave, beats } = heading
  const failed = results.find((result) => result.failure)
  const passed = results.slice(1).filter((result) => !result.failure).length
  const unproved = results.filter((result) => result.unproved).length
  const notices = results.flatMap((result) => result.notices ?? [])
  const facts = [
    `${passed} of ${count(beats.length, 'beat')}`,
    unproved > 0 && `${unproved} unproved`,
    build !== undefined && `build ${build}`,
    `seed ${seed}`,
    `${fps} fps`,
    disturbance && titleOf(disturbance),
    fromSave && 'from a save',
    file,
  ]
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${failed ? '✗' : '✓'} ${name}</title>
<link rel="icon" href="data:,">
<style>${new Markup(STYLE)}</style>
</head>
<body data-fps="${fps}">
<header>
<span class="verdict ${failed ? 'failed' : 'passed'}">${failed ? 'Failed' : 'Passed'}</span>
<h1>${name}</h1>
<p>${facts.filter(Boolean).join(' · ')}</p>
</header>
<main>
${failed && failureBox(failed, heading.repeat)}
${notices.length > 0 && noticeBox(notices)}
${notes.map((note) => markup`<p class="note" role="note">${note}</p>`)}
${timeline(trace)}
<div class="panels">
${beatList(trace)}${viewPanel(trace)}${mapPanel(trace)}${filmstrip(trace)}${hudPanel(trace)}${logPanel(trace)}
</div>
</main>
<script>(${new Markup(String(viewer))})()</script>
</body>
</html>
`.source
}

function failureBox({ name, to, failure }: Trace['results'][number], repeat: string) {
  const { kind, reason, message, place } = failure!
  return markup`<section id="failure" aria-label="Failure">
<h2>${name} <small>${kind} · at ${clock(to)}${place && ` · ${place}`}</small></h2>
<pre>${reason}</pre>
${message !== reason && markup`<details><summary>The whole message</summary><pre>${message}</pre></details>`}
<p><span>Repeat</span> <code id="repeat">${repeat}</code> <button id="copy" aria-live="polite">Copy</button></p>
</section>`
}

function noticeBox(notices: string[]) {
  return markup`<ul id="notices" class="note" aria-label="Notices">${notices.map((text) => markup`<li>${text}</li>`)}</ul>`
}
