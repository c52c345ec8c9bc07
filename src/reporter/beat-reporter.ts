import { relative, resolve } from 'node:path'
import type { Reporter, TestCase, TestSuite, Vitest } from 'vitest/node'
import type { BeatResult, Meta, RunHeading } from '../beats/results.ts'
import {
  beatLines,
  closingLines,
  colorsFor,
  excuseLine,
  headingLine,
  summaryLine,
  traceLines,
  videoLine,
  type Colors,
} from './lines.ts'

interface Shown {
  heading: RunHeading
  results: BeatResult[]
  /** Lines that are yet to be printed. */
  lines: string[]
  over: boolean
  trace?: Meta['trace']
  video?: string
}

/** Prints beats as they pass. It only ever adds lines, so it reads the same in a terminal, a log and watch mode. */
export class BeatReporter implements Reporter {
  readonly #toStderr: boolean
  #vitest!: Vitest
  #colors!: Colors
  #runs = new Map<string, Shown>()

  constructor({ toStderr }: { toStderr: boolean }) {
    this.#toStderr = toStderr
  }

  onInit(vitest: Vitest): void {
    this.#vitest = vitest
    const { errorStream, outputStream } = vitest.logger
    this.#colors = colorsFor(Reflect.get(this.#toStderr ? errorStream : outputStream, 'isTTY') === true)
  }

  onTestRunStart(): void {
    this.#runs = new Map()
  }

  onTestCaseResult(test: TestCase): void {
    const { playthrough: heading, trace, excuse, video } = test.meta() as Meta
    const { id } = test.parent
    if (heading && !this.#runs.has(id)) {
      const lines = [headingLine(this.#colors, heading, relative(process.cwd(), test.module.moduleId))]
      this.#runs.set(id, { heading, results: [], lines, over: false })
    }
    const run = this.#runs.get(id)
    if (excuse) run?.lines.push(excuseLine(this.#colors, excuse))
    const result = run && resultOf(test, run.results.at(-1)?.to ?? 0)
    if (!run || !result) return
    const isQuietBoot = run.results.length === 0 && !result.failure && result.bypasses.length === 0
    run.results.push(result)
    run.video = video
    if (trace)
      run.trace = { ...trace, page: trace.page && relative('.', resolve(test.project.config.root, trace.page)) }
    if (!isQuietBoot) run.lines.push(...beatLines(this.#colors, run.heading, result))
    this.#flush()
  }

  onTestSuiteResult(suite: TestSuite): void {
    this.#end(this.#runs.get(suite.id))
  }

  onTestRunEnd(): void {
    for (const run of this.#runs.values()) this.#end(run)
    if (this.#runs.size > 0) this.#print(summaryLine(this.#colors, [...this.#runs.values()]))
  }

  #end(run: Shown | undefined) {
    if (!run || run.over) return
    run.over = true
    run.lines.push(...closingLines(this.#colors, run.heading, run.results), ...traceLines(this.#colors, run.trace))
    if (run.video) run.lines.push(videoLine(this.#colors, run.video))
    this.#flush()
  }

  /** Files run side by side, so each playthrough waits until those that began before it are over. */
  #flush() {
    for (const run of this.#runs.values()) {
      if (run.lines.length > 0) this.#print(run.lines.splice(0).join('\n'))
      if (!run.over) return
    }
  }

  #print(text: string) {
    if (this.#toStderr) this.#vitest.logger.error(text)
    else this.#vitest.logger.log(text)
  }
}

/** Vitest has the last word: a soft assertion or a hook can fail a beat that played well. */
function resultOf(test: TestCase, time: number): BeatResult | undefined {
  const { state, errors = [] } = test.result()
  if (state !== 'passed' && state !== 'failed') return undefined
  const result = (test.meta() as Meta).beat ?? { name: test.name, state, from: time, to: time, bypasses: [] }
  if (state === 'passed' || result.failure) return result
  const message = errors.map((error) => error.message).join('\n')
  return { ...result, state, failure: { kind: 'assertion', reason: message, message } }
}
