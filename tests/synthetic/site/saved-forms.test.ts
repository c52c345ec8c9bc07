import { expect, test } from 'vitest'
import { resultOf } from './sites.ts'

const CLEAN = `<!doctype html>
<html>
<head><title>Café</title><link rel="stylesheet" href="look.css"></head>
<body>
<p id="sign">Café
open</p>
<script src="classic.js"></script>
<script type="module" src="main.js"></script>
<script type="module">
window.result = [document.title, sign.textContent, classic, main, document.styleSheets[0].cssRules[0].selectorText]
</script>
</body>
</html>`
const FILES = { 'classic.js': 'var classic = "é"', 'main.js': 'window.main = "è"', 'look.css': '#sign { color: red }' }
const SEEN = ['Café', 'Café\nopen', 'é', 'è', '#sign']

const each = (change: (text: string) => string | Uint8Array) =>
  Object.fromEntries(Object.entries({ ...FILES, 'index.html': CLEAN }).map(([name, text]) => [name, change(text)]))
const page = (html: string | Uint8Array) => ({ ...FILES, 'index.html': html })

test.each([
  ['nothing odd', page(CLEAN)],
  ['a byte order mark', each((text) => `\ufeff${text}`)],
  ['CRLF', each((text) => text.replaceAll('\n', '\r\n'))],
  ['UTF-16', page(Buffer.from(`\ufeff${CLEAN}`, 'utf16le'))],
  ['Windows-1252', page(Buffer.from(CLEAN, 'latin1'))],
  [
    'upper-case tags',
    page(CLEAN.replace(/<\/?\w+|\b(src|type|rel|href|id)=|"(module|stylesheet)"/g, (text) => text.toUpperCase())),
  ],
  ['no html, head or body tags', page(CLEAN.replace(/<\/?(html|head|body)>|<!doctype html>/g, ''))],
  ['unquoted and stray attributes', page(CLEAN.replace('id="sign"', 'id=sign class="a"" id=other'))],
])('a page saved with %s boots like a clean one', async (_, files) => {
  expect(await resultOf(files)).toEqual(SEEN)
})

test.each(['my gäme (1)', 'a+b & c', '[日本語]'])('so does one whose paths have %j', async (name) => {
  const files = Object.entries(FILES).map(([file, text]) => [`${name}/é ${file}`, text])
  const html = CLEAN.replace(/(?<=(src|href)=")/g, 'é ')
  const all = { ...Object.fromEntries(files), [`${name}/índex 2.html`]: html }
  expect(await resultOf(all, { page: `${name}/índex 2.html` })).toEqual(SEEN)
})
