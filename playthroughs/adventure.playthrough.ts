import { playthrough } from 'vitest-playthrough'
import { adventure } from './adventure.game.ts'
import { seeTheComet } from './adventure.script.ts'

for (const language of ['en', 'it']) {
  playthrough(`see the comet (${language})`, { ...adventure, page: `${adventure.page}?lang=${language}` }, seeTheComet)
}
