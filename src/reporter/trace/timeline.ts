import type { Trace } from '../../beats/trace/trace.ts'
import { markup, type Markup } from './markup.ts'

/** A beat that takes less of the timeline than this has no room for its name. */
const NARROW = 0.035

export function timeline({ heading: { fps }, results, lastTick, shots }: Trace): Markup {
  const share = (ticks: number) => `${((100 * ticks) / Math.max(lastTick, 1)).toFixed(3)}%`
  const spans = results.map(({ name, state, from, to }) => {
    const place = `left: ${share(from * fps)}; width: ${share((to - from) * fps)}`
    const isWide = (to - from) * fps > lastTick * NARROW
    return markup`<div class="span ${state}" style="${place}" title="${name}">${isWide && name}</div>`
  })
  return markup`<section id="timeline" aria-label="Timeline">
<div class="track">
<div aria-hidden="true">${spans}${shots.map(({ tick }) => markup`<i style="left: ${share(tick)}"></i>`)}</div>
<input id="moment" type="range" aria-label="Moment" autocomplete="off" min="0" max="${lastTick}" value="${lastTick}">
</div>
<p><output for="moment" aria-live="off"></output>
<span><kbd>←</kbd> <kbd>→</kbd> pictures <kbd>[</kbd> <kbd>]</kbd> beats <kbd>Home</kbd> <kbd>End</kbd></span></p>
</section>`
}

export function beatList({ heading: { fps, beats }, results }: Trace): Markup {
  const played = results.map(
    ({ name, state, to, bypasses }) => markup`<li><button class="${state}" data-tick="${Math.round(to * fps)}">
<b role="img" aria-label="${state}">${state === 'passed' ? '✓' : '✗'}</b>
<span>${name}${bypasses.length > 0 && markup` <em>${bypasses.join(', ')}</em>`}</span>
<time>${to.toFixed(1)} s</time></button></li>`,
  )
  const left = beats
    .slice(results.length - 1)
    .map((name) => markup`<li><div><b role="img" aria-label="not reached">↓</b><span>${name}</span></div></li>`)
  return markup`<nav id="beats" aria-label="Beats"><h2>Beats</h2><ol>${played}${left}</ol></nav>`
}
