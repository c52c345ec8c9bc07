import type { Trace } from '../../beats/trace/trace.ts'
import { markup, type Markup } from './markup.ts'

/** A beat that takes less of the timeline than this has no room for its name. */
const NARROW = 0.035

export function timeline({ heading: { fps }, results, lastTick, shots, log }: Trace): Markup {
  const share = (ticks: number) => `${((100 * ticks) / Math.max(lastTick, 1)).toFixed(3)}%`
  const spans = results.map(({ name, state, from, to, unproved }) => {
    const place = `left: ${share(from * fps)}; width: ${share((to - from) * fps)}`
    const isWide = (to - from) * fps > lastTick * NARROW
    return markup`<div class="span ${unproved ? 'unproved' : state}" style="${place}" title="${name}">${isWide && name}</div>`
  })
  const disturbances = log
    .filter(({ channel, type }) => channel === 'action' && type === 'disturbance')
    .map(({ t, text }) => {
      // The words go on the side that has room for them.
      const side = t * fps > lastTick / 2 ? 'late' : 'early'
      return markup`<div class="disturbance ${side}" style="left: ${share(t * fps)}" data-tick="${Math.round(t * fps)}"><span>${text}</span></div>`
    })
  return markup`<section id="timeline" aria-label="Timeline">
${disturbances.length > 0 && markup`<div class="disturbances">${disturbances}</div>`}
<div class="track">
<div aria-hidden="true">${spans}${shots.map(({ tick }) => markup`<i style="left: ${share(tick)}"></i>`)}</div>
<input id="moment" type="range" aria-label="Moment" autocomplete="off" min="0" max="${lastTick}" value="${lastTick}">
</div>
<p><output for="moment" aria-live="off"></output>
<span><kbd>←</kbd> <kbd>→</kbd> pictures <kbd>[</kbd> <kbd>]</kbd> beats <kbd>Home</kbd> <kbd>End</kbd></span></p>
</section>`
}

export function beatList({ heading: { fps, beats }, results }: Trace): Markup {
  const played = results.map(({ name, state, to, bypasses, unproved }, beat) => {
    const tags = bypasses.map((bypass) => markup` <em>${bypass}</em>`)
    if (unproved) tags.push(markup` <em title="It gave input, and no proof followed">unproved</em>`)
    return markup`<li><button class="${state}" data-tick="${Math.round(to * fps)}" data-beat="${beat}">
<b role="img" aria-label="${state}">${state === 'passed' ? '✓' : '✗'}</b>
<span>${name}${tags}</span>
<time>${to.toFixed(1)} s</time></button></li>`
  })
  const notReached = beats
    .slice(results.length - 1)
    .map((name) => markup`<li><div><b role="img" aria-label="not reached">↓</b><span>${name}</span></div></li>`)
  return markup`<nav id="beats" aria-label="Beats"><h2>Beats</h2><ol>${played}${notReached}</ol></nav>`
}
