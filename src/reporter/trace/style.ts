export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f4f5f7, #101318); --panel: light-dark(#fff, #191d25); --line: light-dark(#d9dde4, #2c323e);
  --text: light-dark(#1b2028, #e4e8ef); --dim: light-dark(#5b6473, #98a2b3); --pick: light-dark(#1663d6, #6cb2ff);
  --passed: light-dark(#17794a, #4cc98a); --failed: light-dark(#c62f35, #ff7a7d); --warn: light-dark(#8a5a00, #f0bd55);
  --walked: #35d3ff; --route: #ffd447; --target: #5df29a; --blocker: #ff5459;
  --mono: 12.5px/1.55 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
}
* { box-sizing: border-box; margin: 0; min-width: 0; scrollbar-width: thin }
[hidden] { display: none !important }
:focus-visible { outline: 2px solid var(--pick); outline-offset: -2px }
body { max-width: 1800px; margin: auto; padding: 16px 20px; background: var(--page); color: var(--text);
  font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
ol, ul { padding: 0; list-style: none }
button, input { font: inherit; color: inherit }
button { padding: 0; border: 0; background: none; text-align: left; cursor: pointer }
code, pre { font: var(--mono); white-space: pre-wrap }
small, time, .empty { color: var(--dim); font-weight: 400; font-size: 12.5px }
kbd { padding: 0 5px; border: 1px solid var(--line); border-radius: 4px; background: var(--panel); font: inherit }
h1 { font-size: 20px }
h2 { font-size: 13px; font-weight: 600 }
h2 small { margin-left: 6px }
.passed { --state: var(--passed) }
.failed { --state: var(--failed) }
.unproved { --state: var(--warn) }

header { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; margin-bottom: 12px }
header p { margin-left: auto; color: var(--dim) }
.verdict { padding: 2px 10px; border-radius: 12px; background: var(--state); color: var(--panel); font-weight: 700 }
main { display: grid; gap: 12px }

#failure, .note { padding: 10px 14px; border-left: 4px solid var(--state); border-radius: 6px;
  background: color-mix(in srgb, var(--state) 9%, var(--panel)) }
.note { --state: var(--warn) }
#failure { --state: var(--failed); display: grid; gap: 4px }
#failure h2 { color: var(--failed); font-size: 15px }
#failure pre { max-height: 16em; overflow: auto }
#failure p, #failure details { color: var(--dim); font-size: 12.5px }
#failure p > span { flex: none }
#failure p { display: flex; gap: 8px; align-items: baseline; overflow-wrap: normal }
#repeat { flex: 0 1 auto; overflow-wrap: anywhere; user-select: all }
#copy { flex: none; width: 70px; padding: 1px 0; border: 1px solid var(--line); border-radius: 4px; background: var(--panel);
  color: var(--text); text-align: center }
#copy:hover { border-color: var(--pick) }
p.note { --state: var(--dim); padding-block: 6px; color: var(--dim); font-size: 12.5px }
#notices { max-height: 10em; overflow: auto; font-size: 13px }
summary { width: fit-content; cursor: pointer }

.disturbances { position: relative; height: 20px }
.disturbance { position: absolute; z-index: 1; top: 2px; height: 48px; border-left: 2px dashed var(--text); pointer-events: none }
.disturbance span { position: absolute; padding: 0 5px; background: var(--page); font-size: 12px; font-weight: 600;
  line-height: 16px; white-space: nowrap }
.disturbance.late span { right: 2px }
.track { position: relative; height: 42px }
.span { position: absolute; top: 4px; height: 26px; min-width: 3px; overflow: hidden; border-radius: 4px;
  box-shadow: inset -2px 0 var(--page); background: color-mix(in srgb, var(--state) 22%, var(--panel));
  font-size: 12px; line-height: 26px; text-indent: 6px; text-overflow: ellipsis; white-space: nowrap }
.span.current { background: color-mix(in srgb, var(--state) 45%, var(--panel)) }
.track i { position: absolute; top: 33px; width: 1px; height: 6px; background: var(--dim) }
#moment { position: absolute; left: -2px; width: calc(100% + 4px); height: 100%; background: none; appearance: none;
  cursor: ew-resize; outline-offset: 1px }
#moment::-webkit-slider-thumb { width: 4px; height: 42px; border-radius: 2px; background: var(--pick); appearance: none }
#moment::-moz-range-thumb { width: 4px; height: 42px; border: 0; border-radius: 2px; background: var(--pick) }
#timeline p { display: flex; justify-content: space-between; gap: 12px; margin-top: 4px; color: var(--dim); font-size: 12.5px }
output { color: var(--text); font-weight: 600 }

.panels { display: grid; gap: 12px; grid-template: 'beats view map' auto 'beats film film' auto 'beats hud log' 250px / 250px 1fr 1fr }
.panels > section, #beats { position: relative; display: flex; flex-direction: column; overflow: hidden;
  border: 1px solid var(--line); border-radius: 8px; background: var(--panel) }
.panels h2 { display: flex; flex-wrap: wrap; align-items: baseline; padding: 8px 12px }
#view { grid-area: view }
#map { grid-area: map }
#hud { grid-area: hud }
#log { grid-area: log }
.scroller, #beats ol { position: relative; flex: 1 1 0; overflow: auto }
.scroller { padding: 0 12px 8px }

#beats { grid-area: beats }
#beats li > * { display: flex; gap: 8px; align-items: baseline; width: 100%; padding: 5px 12px; font-size: 13px }
#beats li > div { color: var(--dim) }
#beats b { flex: 0 0 12px; color: var(--state) }
#beats span { flex: 1 }
#beats em { padding: 0 6px; border-radius: 8px; background: color-mix(in srgb, var(--warn) 16%, transparent);
  color: var(--warn); font-size: 11.5px; font-style: normal; white-space: nowrap }
#beats time { flex: none }
#beats button:hover, #beats [aria-current=true] { background: color-mix(in srgb, var(--pick) 14%, transparent) }

.frame { position: relative; flex: 1 1 auto; display: grid; place-items: center; aspect-ratio: 8 / 5; background: #000 }
.frame > img, .frame > svg { position: absolute; width: 100%; height: 100%; object-fit: contain }
.frame .empty { color: #98a2b3 }

#film { grid-area: film; position: relative; display: flex; gap: 4px; overflow-x: auto }
#film button { flex: none; padding: 3px 3px 0; border-radius: 6px; text-align: center }
#film img, #film i { display: block; min-width: 56px; max-width: 160px; height: 58px; border-radius: 4px; background: #000 }
#film .passed time::before { content: '✓ '; color: var(--passed) }
#film .failed time::before { content: '✗ '; color: var(--failed) }
#film [aria-current=true] time::before { color: inherit }
#film [aria-current=true] { background: var(--pick); outline-offset: -4px; outline-color: var(--page) }
#film [aria-current=true] time { color: var(--page); font-weight: 700 }

#map image { opacity: .8 }
#map svg :is(path, polyline, circle) { fill: none; stroke-width: 3.5; stroke-linecap: round; stroke-linejoin: round }
#map svg :is(.walked, .ahead, .plan, .blocker, .player) { filter: drop-shadow(0 0 1.5px #000) }
#map svg .ahead { stroke: var(--walked); stroke-dasharray: 0 7 }
#map svg .walked { stroke: var(--walked) }
#map svg .route { stroke: var(--route); stroke-dasharray: 6 8 }
#map svg .target { stroke: var(--target) }
#map svg .blocker path { stroke: var(--blocker); stroke-width: 5 }
#map svg .player path { fill: #fff; opacity: .3 }
#map svg .player circle { fill: #fff; stroke: var(--walked) }
#map text { fill: #fff; stroke: #000; stroke-width: 4; paint-order: stroke; font-size: 19px; font-weight: 600 }
.legend { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 10px; padding: 4px 6px; background: #000;
  color: #b8c0cc; font-size: 12px }
.legend li::before { margin-right: 4px; font-weight: 700 }
.legend .player::before { content: '●'; color: #fff }
.legend .ahead::before { content: '···'; color: var(--walked) }
.legend .walked::before { content: '━'; color: var(--walked) }
.legend .route::before { content: '╍'; color: var(--route) }
.legend .target::before { content: '◎'; color: var(--target) }
.legend .blocker::before { content: '✕'; color: var(--blocker) }

#hud li { display: flex; justify-content: space-between; gap: 16px; padding: 2px 0; border-top: 1px solid var(--line); font-size: 13px }
#hud code, #log code { color: var(--dim) }
#hud code { flex: none; max-width: 45%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.bar { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: center }
.filters { display: flex; gap: 12px; align-items: center; padding: 4px 12px; font-size: 12.5px; white-space: nowrap }
#later { vertical-align: -2px }
#search { width: 110px; padding: 1px 8px; border: 1px solid var(--line); border-radius: 4px; background: var(--page) }
#log li { display: grid; grid-template-columns: 9ch 6ch 1fr; gap: 1.5ch; font: var(--mono) }
#log li.later { opacity: .55 }
#log button { align-self: start; text-align: right; white-space: nowrap }
#log button:hover time { color: var(--pick); text-decoration: underline }
#log b { font-weight: 400 }
#log .action { color: var(--pick) }
#log .event { color: var(--warn) }
#log .pass { color: var(--passed) }
#log .fail { color: var(--failed) }

@media (max-width: 1150px) {
  .panels { grid-template: 'view map' auto 'film film' auto 'beats hud' 230px 'log log' 260px / 1fr 1fr }
}
@media (max-width: 700px) {
  body { padding: 12px }
  header p { margin-left: 0 }
  #failure p { flex-wrap: wrap; gap: 4px 8px }
  #repeat { flex-basis: 100%; order: 1 }
  .panels { grid-template: 'view' auto 'film' auto 'map' auto 'beats' 240px 'hud' 200px 'log' 320px / 1fr }
  #timeline p span { display: none }
}
`
