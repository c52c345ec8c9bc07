import { expect, test } from 'vitest'
import { makeSite, modulePage, resultOf } from './sites.ts'

const loads = (file: string, type = 'module') => `<!doctype html><script type="${type}" src="${file}"></script>`

test.each([
  ['a module', { 'index.html': loads('a.js'), 'a.js': '\nconst a = (1;' }, /a\.js:2/],
  [
    'a module that only V8 refuses',
    { 'index.html': loads('a.js'), 'a.js': '\n\nlet a; let a' },
    /already been declared[^]*a\.js:3/,
  ],
  ['TypeScript', { 'index.html': loads('a.ts'), 'a.ts': '\nconst a: = 1' }, /a\.ts:2/],
  ['a classic script', { 'index.html': loads('a.js', ''), 'a.js': '\nconst a = (1;' }, /SyntaxError[^]*a\.js:2/],
  [
    'an inline script',
    { 'index.html': '<!doctype html>\n<script>\nconst a = (1;</script>' },
    /SyntaxError[^]*index\.html:3/,
  ],
  ['a lazy module', { 'index.html': modulePage(`await import('./a.js')`), 'a.js': 'if (' }, /a\.js/],
  [
    'a missing export',
    { 'index.html': loads('a.js'), 'a.js': `import { b } from './b.js'`, 'b.js': '' },
    /b\.js.*named 'b'[^]*a\.js:1/,
  ],
  ['a missing import', { 'index.html': loads('a.js'), 'a.js': `import './gone.js'` }, /a\.js:1.*gone\.js/],
])('a mistake in %s names its file', async (_, files, message) => {
  await expect(resultOf(files)).rejects.toThrow(message)
})

test('an error names the line as it was written', async () => {
  const source = 'interface Crate {\n  weight: number\n}\n\nconst crate = null as unknown as Crate\ncrate.weight++'
  await expect(resultOf({ 'index.html': loads('a.ts'), 'a.ts': source })).rejects.toThrow(/a\.ts:6:/)
  const inline = '<!doctype html>\n<p>\n<script type="module">\nconst a = 1\nnull.a\n</script>'
  await expect(resultOf({ 'index.html': inline })).rejects.toThrow(/index\.html:5:/)
})

test('a missing script that is allowed stops nothing, and a later failure mentions it', async () => {
  const game = await makeSite({ 'index.html': `${loads('gone.js')}<script src="lost.js"></script>` }).open({
    allowErrors: ['gone.js', 'lost.js'],
  })
  await expect(game.tickUntil(() => false, { cap: '50ms' })).rejects.toThrow(
    /(?=[^]*gone\.js.*404)(?=[^]*lost\.js.*404)/,
  )
})

test('a missing page is named, with those that are there', async () => {
  await expect(resultOf({ 'index.html': '' }, { page: 'indx.html' })).rejects.toThrow(
    /no page ".*indx\.html".*Did you mean ".*index\.html"/,
  )
})

test('a config that cannot be loaded is named', async () => {
  const files = { 'index.html': '', 'vite.config.js': 'throw new Error("no key")' }
  await expect(resultOf(files)).rejects.toThrow(/vite\.config\.js could not be loaded: no key/)
})
