import { readFileSync } from 'node:fs'
import { posix } from 'node:path'
import modules from '../src/page/realm/newer-javascript.json' with { type: 'json' }

const read = (path) => readFileSync(new URL(`../node_modules/core-js/${path}`, import.meta.url), 'utf8')

/** A Rolldown plugin that puts the files of core-js that a page may load in dist/core-js. It goes after the licences. */
export const shipCoreJs = {
  name: 'ship-core-js',
  load: {
    filter: { id: /[\\/]core-js-folder\.ts$/ },
    handler: () => `import { fileURLToPath } from 'node:url'
      export const coreJsFolder = () => fileURLToPath(new URL('../core-js', import.meta.url))`,
  },
  generateBundle(_, bundle) {
    const names = Object.values(modules).flatMap((members) => Object.values(members))
    const files = new Set(names.map((name) => `modules/${name}.js`))
    for (const file of files) {
      const source = read(file)
      this.emitFile({ type: 'asset', fileName: `core-js/${file}`, source })
      for (const [, path] of source.matchAll(/require\('(\.[^']+)'\)/g)) files.add(posix.join(file, '..', `${path}.js`))
    }
    bundle['LICENSES.md'].source += `\n## core-js ${JSON.parse(read('package.json')).version}\n\n${read('LICENSE')}`
  },
}
