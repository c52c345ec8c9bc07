import type { Trace } from '../../beats/trace/trace.ts'
import { clock, markup, pngUrl, type Markup } from './markup.ts'

/** The script fills it from the filmstrip, so that each picture is in the file once. */
export function viewPanel({ shots }: Trace): Markup {
  const why = shots.some(({ png }) => png) ? 'No picture of this moment.' : 'Nothing was drawn.'
  return markup`<section id="view" aria-label="View">
<h2>What the player saw <small></small></h2>
<div class="frame"><img alt="What the player saw" hidden><p class="empty">${why}</p></div>
</section>`
}

export function filmstrip({ shots, results, heading: { fps } }: Trace): Markup {
  let playing = 0
  const frames = shots.map(({ tick, endOf, png }) => {
    const beat = endOf ?? Math.min(playing, results.length - 1)
    const ended = endOf === undefined ? undefined : results[endOf]
    if (ended) playing = beat + 1
    const mark = ended && markup` class="${ended.state}" title="The end of: ${ended.name}"`
    return markup`<button data-tick="${tick}" data-beat="${beat}"${mark}>
${png ? markup`<img alt="" src="${pngUrl(png)}">` : markup`<i></i>`}<time>${clock(tick / fps)}</time></button>`
  })
  return markup`<div id="film" role="group" aria-label="Filmstrip">${frames}</div>`
}

export function hudPanel({ shots }: Trace): Markup {
  const lists = shots.map(({ hud }, index) => {
    const lines = hud.map(
      ({ selector, text }) => markup`<li><span>${text}</span> <code title="${selector}">${selector}</code></li>`,
    )
    const content = lines.length > 0 ? lines : markup`<li class="empty">The page shows no text.</li>`
    return markup`<ul${index < shots.length - 1 && ' hidden'}>${content}</ul>`
  })
  return markup`<section id="hud" aria-label="HUD">
<h2>HUD <small></small></h2><div class="scroller" tabindex="0" role="group" aria-label="HUD text">${lists}</div>
</section>`
}
