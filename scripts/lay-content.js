// Builds the adventure once for each language, into the ignored folder that the local suite plays from.
import { join, resolve } from 'node:path'
import { build } from 'vite'

const repository = join(import.meta.dirname, '..')
const folder = resolve(repository, process.env.PLAYTHROUGH_CONTENT || 'content')

for (const language of ['en', 'it']) {
  const outDir = join(folder, language)
  await build({
    root: join(repository, 'examples/adventure'),
    configFile: false,
    base: './',
    logLevel: 'error',
    // The folder may be somebody's own, so nothing in it is deleted.
    build: { outDir, emptyOutDir: false, target: 'es2022' },
    plugins: [
      { name: 'language', transformIndexHtml: (html) => html.replace(/<html lang="\w+"/, `<html lang="${language}"`) },
    ],
  })
  console.log(`Built ${outDir}`)
}
