/** The browser's own style sheet, as far as it bears on boxes. The sizes of controls are those of Chromium. */
export const DEFAULT_SHEET = `
html, body, div, p, h1, h2, h3, h4, h5, h6, ul, ol, menu, dl, dt, dd, pre, hr, form, fieldset, legend, center, address,
article, aside, blockquote, details, summary, dialog, figure, figcaption, footer, header, hgroup, main, nav, search,
section { display: block }
head, title, meta, link, base, style, script, template, datalist, area, param, source, track, rp, [hidden],
dialog:not([open]), [popover]:not(:popover-open, dialog[open]) { display: none }
noscript, input[type=hidden], audio:not([controls]) { display: none !important }
slot { display: contents }
[inert] { interactivity: inert }
li { display: list-item }
body { margin: 8px }
p, dl, ul, ol, menu, pre { margin: 1em 0 }
ul, ol, menu { padding-left: 40px }
:is(ul, ol) ul, :is(ul, ol) ol { margin: 0 }
dd { margin-left: 40px }
blockquote, figure { margin: 1em 40px }
h1 { font-size: 2em; margin: .67em 0 }
h2 { font-size: 1.5em; margin: .83em 0 }
h3 { font-size: 1.17em; margin: 1em 0 }
h4 { margin: 1.33em 0 }
h5 { font-size: .83em; margin: 1.67em 0 }
h6 { font-size: .67em; margin: 2.33em 0 }
h1, h2, h3, h4, h5, h6, b, strong, th { font-weight: 700 }
small, sub, sup { font-size: smaller }
big { font-size: larger }
pre, code, kbd, samp, tt { font-family: monospace }
pre { white-space: pre }
center, [align=center] { text-align: -webkit-center }
hr { margin: .5em auto; border: 1px inset; overflow: hidden }
fieldset { margin: 0 2px; padding: .35em .75em .625em; border: 2px groove }
table { display: table; box-sizing: border-box; border-spacing: 2px }
caption { display: table-caption; text-align: center }
thead, tbody, tfoot { display: table-row-group }
tr { display: table-row }
td, th { display: table-cell; padding: 1px; vertical-align: middle }
th { text-align: center }
button, input, select, textarea {
  display: inline-block; font: 13.3333px Arial; letter-spacing: normal; text-transform: none; text-align: start
}
input { padding: 1px 2px; border: 2px inset }
button, input:is([type=button], [type=submit], [type=reset]) {
  padding: 1px 6px; border: 2px outset; box-sizing: border-box; text-align: center
}
input:is([type=checkbox], [type=radio], [type=range], [type=image], [type=file]) { padding: 0; border: none }
input[type=checkbox] { margin: 3px 3px 3px 4px; box-sizing: border-box }
input[type=radio] { margin: 3px 3px 0 5px; box-sizing: border-box }
input[type=range] { margin: 2px }
input[type=color] { width: 50px; height: 27px; border-width: 1px; box-sizing: border-box }
select { border: 1px solid; box-sizing: border-box }
textarea { padding: 2px; border: 1px solid; font-family: monospace }
progress, meter { display: inline-block; width: 10em; height: 1em; box-sizing: border-box; vertical-align: -.2em }
meter { width: 5em }
iframe { border: 2px inset }
dialog, [popover] { width: fit-content; height: fit-content; margin: auto; border: solid }
dialog { position: absolute; left: 0; right: 0; padding: 1em }
[popover] { position: fixed; inset: 0; padding: .25em; overflow: auto }
:fullscreen:not(:root) {
  position: fixed !important; inset: 0 !important; margin: 0 !important; box-sizing: border-box !important;
  width: 100% !important; min-width: 0 !important; max-width: none !important; transform: none !important;
  height: 100% !important; min-height: 0 !important; max-height: none !important
}
dialog:modal {
  position: fixed; top: 0; bottom: 0; overflow: auto; visibility: visible;
  max-width: calc(100% - 6px - 2em); max-height: calc(100% - 6px - 2em)
}
`
