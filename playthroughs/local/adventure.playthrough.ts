import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { defineGame, playthrough } from 'vitest-playthrough'
import { adventure } from '../adventure.game.ts'
import { seeTheComet } from '../adventure.script.ts'

// `npm run content` lays the builds.
const built = defineGame({
  ...adventure,
  page: 'index.html',
  content: { dir: 'content', detect: (dir) => existsSync(join(dir, 'index.html')) },
})

playthrough('see the comet', built, (script) => {
  script.always("speaks its build's language", ({ game }) => game.document.documentElement.lang === game.build?.name)
  seeTheComet(script)
})
