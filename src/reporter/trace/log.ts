import type { Trace } from '../../beats/trace/trace.ts'
import { clock, markup, type Markup } from './markup.ts'

/** The NDJSON file has the rest. */
const LONGEST = 400

const clipped = (text: string) => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text)

export function logPanel({ log, heading: { fps } }: Trace): Markup {
  const rows = log.map(({ t, beat, channel, type, text, data }) => {
    const kind = channel === 'check' ? type : channel
    const details: string[] = []
    if (channel === 'event' && !text.includes(type)) details.push(type)
    if (data !== undefined) details.push(JSON.stringify(data))
    const more = clipped(details.join(' '))
    return markup`<li data-tick="${Math.round(t * fps)}" data-beat="${beat}"><button><time>${clock(t)}</time></button>
<b class="${kind}">${kind}</b> <span>${clipped(text)}${more && markup` <code>${more}</code>`}</span></li>\n`
  })
  const dropped = (log[0]?.seq ?? 1) - 1
  return markup`<section id="log" aria-label="Log">
<div class="bar"><h2>Log <small></small></h2>
<div class="filters"><label><input id="later" type="checkbox" autocomplete="off"> Later too</label>
<input id="search" type="search" aria-label="Filter the log" placeholder="Filter" autocomplete="off"></div></div>
<div class="scroller" tabindex="0" role="group" aria-label="Log entries">
${dropped > 0 && markup`<p class="empty">The first ${dropped} entries were not kept.</p>`}
<ol>${rows}</ol>
<p id="no-entries" class="empty" hidden>No entries.</p>
</div>
</section>`
}
