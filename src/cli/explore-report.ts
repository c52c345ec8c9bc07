// The files that `playthrough explore` leaves.

import { mkdirSync, writeFileSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import type { Expedition } from '../explore/expedition.ts'
import type { Finding } from '../explore/findings.ts'
import { traceName } from '../plugin/trace-settings.ts'
import { sequelOf, type Written } from '../reporter/explore/lines.ts'
import { explorePage } from '../reporter/explore/page.ts'
import { tracePage } from '../reporter/trace/page.ts'
import { decodeText } from '../server/text.ts'
import type { Setting } from '../sweep/protocol.ts'

const REPORT_VERSION = 1

export interface Circumstances {
  seed: string
  budget: number
  isInterrupted: boolean
  isRepeat: boolean
}

const fromHere = (path: string) => relative(process.cwd(), path).replaceAll('\\', '/')

/** Writes each finding's trace, and the page with the map. A repeat leaves that page as the search wrote it. */
export function writePages(expeditions: Expedition[], { launch, project }: Setting, about: Circumstances): Written {
  const written: Written = { traces: new Map() }
  function write(name: string, html: string) {
    mkdirSync(launch.outputDir, { recursive: true })
    writeFileSync(join(launch.outputDir, name), html)
    return fromHere(join(launch.outputDir, name))
  }
  try {
    for (const finding of expeditions.flatMap(({ findings }) => findings)) {
      const { trace, kind, repeat } = finding
      if (!trace) continue
      const reason = [...finding.steps, sequelOf(finding)].join('\n')
      trace.results.at(-1)!.failure = { kind, reason, message: reason }
      const heading = { ...trace.heading, name: `${kind} ${trace.heading.name}` }
      const name = traceName(heading, { project: `${project} ${repeat}`, file: trace.file, namesakes: 0 })
      written.traces.set(finding, write(`${name}.html`, tracePage(trace)))
    }
    const traceOf = (finding: Finding) =>
      written.traces.has(finding) ? basename(written.traces.get(finding)!) : undefined
    if (!about.isRepeat && expeditions.some(({ tour }) => tour))
      written.page = write('explore.html', explorePage(expeditions, { ...about, traceOf }))
  } catch (error) {
    written.problem = (error as Error).message
  }
  return written
}

/** What `--json` writes. */
export function reportOf(
  expeditions: Expedition[],
  written: Written,
  { seed, budget, isInterrupted }: Circumstances,
): string {
  const subjectOf = ({ subject: { playthrough } }: Expedition) => ({
    file: fromHere(playthrough.file),
    playthrough: playthrough.name,
  })
  const findings = expeditions.flatMap((expedition) =>
    expedition.findings.map((finding) => {
      const { kind, beat, steps, reason, hint, at, repeat } = finding
      return {
        kind,
        ...subjectOf(expedition),
        beat,
        steps,
        reason,
        hint,
        at,
        repeat,
        trace: written.traces.get(finding),
      }
    }),
  )
  const playthroughs = expeditions.map((expedition) => {
    const { subject, broken, coverage, strays, spent, notes } = expedition
    const { patches, untried } = coverage
    return {
      ...subjectOf(expedition),
      seed: subject.variant.seed,
      fps: subject.variant.fps,
      build: subject.variant.build?.name,
      failure: broken && { beat: broken.failure!.beat, reason: broken.failure!.reason, repeat: broken.repeat },
      strays,
      seconds: Math.round(spent),
      ground: { patches: patches.length, covered: patches.filter(({ isCovered }) => isCovered).length },
      untried,
      notes: [...notes],
    }
  })
  const report = {
    version: REPORT_VERSION,
    seed,
    budget,
    interrupted: isInterrupted,
    findings,
    playthroughs,
    page: written.page,
  }
  return `${JSON.stringify(report, null, 2)}\n`
}

export function isReport(bytes: Buffer): boolean {
  try {
    const { version, findings, playthroughs } = JSON.parse(decodeText(bytes))
    return typeof version === 'number' && Array.isArray(findings) && Array.isArray(playthroughs)
  } catch {
    return false
  }
}
