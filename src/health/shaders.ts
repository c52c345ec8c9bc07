import { finalFailure } from '../drivers/failure.ts'
import type { ShaderMistake } from '../page/page.ts'
import { oneLine } from '../text/wording.ts'
import type { HealthCheck } from './check.ts'

/** Generated or minified GLSL may be one line. */
const LONGEST_LINE = 200

/** All of the game's GLSL compiles and links. A browser draws nothing with a program that does not. */
export const shaders: HealthCheck = (run) => {
  run.events.on('fault', (fault) => {
    if (fault.kind === 'shader') fail(fault)
  })
  return {
    atEnd() {
      run.page.renders.checkUnseenShaders()
      // The game did not ask for those draws, so nothing else that came of them counts.
      for (const fault of run.page.takeFaults()) if (fault.kind === 'shader') fail(fault)
    },
  }
}

function fail({ drawn, stage, message, lines }: ShaderMistake): never {
  const what =
    stage === 'link' ? `The shaders of ${drawn} do not link` : `The ${stage} shader of ${drawn} does not compile`
  const shorten = (line: string) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line)
  throw finalFailure('shader', oneLine(`${what}: ${message}`), {
    subject: drawn,
    details: lines.map((line, i) => `${i === lines.length - 1 ? '>' : '|'} ${oneLine(shorten(line))}`),
  })
}
