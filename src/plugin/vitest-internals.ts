// Every use of a member that Vitest does not publish is here, and tests/synthetic/plugin/internals.test.ts tries each.
// Those of the coverage providers are tried by tests/acceptance/coverage.test.ts.
// Both Vitest's main process and its workers load this file, so it imports only types.
import type { RunnerTestCase, RunnerTestFile } from 'vitest'
import type { Plugin, ViteUserConfig } from 'vitest/config'
import type { TestModule, TestProject, TestSpecification, Vitest } from 'vitest/node'

// In the main process

interface PrivateVitest {
  reporters: { printTestModule?: (module: TestModule) => void }[]
  specifications: { filterTestsBySource: (all: TestSpecification[]) => Promise<TestSpecification[]> }
  state: { blobs?: { files: RunnerTestFile[] } }
  /** From Vitest 5: what its summary says of `--changed` and `related`. */
  _sourceFilterResult?: { affected: number }
  _ensureRootProject(): TestProject
}

const privateOf = (vitest: Vitest) => vitest as unknown as PrivateVitest

/** Whether the config is being loaded as one of `test.projects`, and not as the root. */
export function isLoadedAsProject(config: ViteUserConfig): boolean {
  const plugins = ((config.plugins ?? []) as unknown[]).flat(Infinity) as (Plugin | undefined)[]
  return plugins.some((plugin) => plugin?.name === 'vitest:project')
}

/** Vitest takes a file as one of `test.projects` only under such a name. */
export const isProjectConfigName = (name: string): boolean => /^vite(st)?(\.[\w-]+)?\.config\./.test(name)

/** `getRootProject` throws while plugins are being configured. */
export const rootProjectOf = (vitest: Vitest): TestProject => privateOf(vitest)._ensureRootProject()

/** The files that `--merge-reports` has read and has yet to report. */
export const filesToMerge = (vitest: Vitest): RunnerTestFile[] | undefined => privateOf(vitest).state.blobs?.files

/** Lets Vitest's own reporters list a file's tests only where `isListed` says so. */
export function filterListing(vitest: Vitest, isListed: (module: TestModule) => boolean): void {
  for (const reporter of privateOf(vitest).reporters) {
    const print = reporter.printTestModule?.bind(reporter)
    if (!print) continue
    reporter.printTestModule = (module) => {
      if (isListed(module)) print(module)
    }
  }
}

/** Under `--changed` or `related`, also runs the files that `pick` takes from those that Vitest would leave out. */
export function extendRelated(
  vitest: Vitest,
  pick: (leftOut: TestSpecification[], changed: string[]) => Promise<TestSpecification[]>,
): void {
  const internal = privateOf(vitest)
  const { specifications } = internal
  // Vitest keeps this object when it restarts, so the method is taken from its class.
  const { filterTestsBySource } = Object.getPrototypeOf(specifications) as typeof specifications
  specifications.filterTestsBySource = async (all) => {
    const chosen = new Set(await filterTestsBySource.call(specifications, all))
    const { related } = vitest.config
    if (!related) return [...chosen]
    const leftOut = all.filter((specification) => !chosen.has(specification))
    for (const specification of await pick(leftOut, related)) chosen.add(specification)
    if (internal._sourceFilterResult) internal._sourceFilterResult.affected = chosen.size
    return all.filter((specification) => chosen.has(specification))
  }
}

interface FileCounts {
  path: string
  inputSourceMap?: object
}

/** The members of Vitest's two providers that are used here. */
export interface CoverageProvider {
  name: string
  isIncluded(file: string): boolean
  transformFile: (path: string, ...rest: unknown[]) => Promise<unknown>
  remapCoverage: (url: string, wrapperLength: number, ...rest: unknown[]) => Promise<unknown>
  readCoverageFiles: (hooks: { onFileRead: (counts: Record<string, FileCounts>) => void }) => Promise<void>
  instrumenter: {
    opts?: { esModules?: boolean }
    instrumentSync(code: string, path: string): string
    lastSourceMap(): { mappings: string } | undefined
  }
}

/** The global in which instrumented code keeps its counts. */
export const ISTANBUL_COUNTS = '__VITEST_COVERAGE__'

/** There is none while coverage is off, or if it is a custom one. */
export function coverageProviderOf(vitest: Vitest): CoverageProvider | undefined {
  const { coverageProvider } = vitest as unknown as { coverageProvider?: CoverageProvider | null }
  return coverageProvider && /^(v8|istanbul)$/.test(coverageProvider.name) ? coverageProvider : undefined
}

/** The v8 provider asks `sourceAt`, and only then Vite, for the code that it has counts of. */
export function supplyV8Sources(provider: CoverageProvider, sourceAt: (path: string) => object | undefined): void {
  const transformFile = provider.transformFile.bind(provider)
  provider.transformFile = async (path, ...rest) => sourceAt(path) ?? transformFile(path, ...rest)
  // If a test has imported the same file, the provider expects the wrapper that Vitest puts round a module.
  const remapCoverage = provider.remapCoverage.bind(provider)
  provider.remapCoverage = (url, wrapperLength, ...rest) =>
    remapCoverage(url, sourceAt(url) ? 0 : wrapperLength, ...rest)
}

/** Each file's counts pass through `edit` as the istanbul provider reads them. */
export function editIstanbulCounts(provider: CoverageProvider, edit: (counts: FileCounts) => void): void {
  const readCoverageFiles = provider.readCoverageFiles.bind(provider)
  provider.readCoverageFiles = (hooks) =>
    readCoverageFiles({
      ...hooks,
      onFileRead(all) {
        for (const counts of Object.values(all)) edit(counts)
        hooks.onFileRead(all)
      },
    })
}

/** With the istanbul provider's own instrumenter, which by itself takes all code for a module. */
export function instrument({ instrumenter }: CoverageProvider, code: string, path: string, isClassic: boolean) {
  const { opts = {} } = instrumenter
  const { esModules } = opts
  opts.esModules = !isClassic
  try {
    return { code: instrumenter.instrumentSync(code, path), mappings: instrumenter.lastSourceMap()?.mappings }
  } finally {
    opts.esModules = esModules
  }
}

// In a worker

export interface Mock {
  /** As it was given to `vi.mock`. */
  raw: string
  /** The file that it was resolved to. */
  id: string
}

const worker = globalThis as {
  __vitest_worker__?: { filepath?: string; config: object; providedContext: object; metaEnv: object }
  __vitest_mocker__?: {
    resolveMocks(): Promise<void>
    getMockerRegistry(): { keys(): Iterable<string>; get(url: string): Mock; getById(id: string): Mock | undefined }
  }
}

/** The test file that this worker is running. There is none outside Vitest. */
export const currentTestFile = (): string | undefined => worker.__vitest_worker__?.filepath

/** What `vi.mock` and `vi.doMock` have mocked in the current test file. */
export async function currentMocks(): Promise<Mock[]> {
  const mocker = worker.__vitest_mocker__
  // With `experimental.nodeLoader` off, nothing can be mocked.
  if (!mocker) return []
  await mocker.resolveMocks()
  const registry = mocker.getMockerRegistry()
  // Vitest 4 removes an unmocked module from one of its two maps only.
  return Array.from(registry.keys(), (url) => registry.get(url)).filter(({ id }) => registry.getById(id))
}

interface Runner {
  importFile: (this: Runner, file: string, source: 'collect' | 'setup') => unknown
}

/** Calls `prepare` before this worker imports each later test file. Only `--no-isolate` gives it any. */
export function beforeEachTestFile({ prototype }: { prototype: Runner }, prepare: (file: string) => void): void {
  const { importFile } = prototype
  prototype.importFile = function (file, source) {
    if (source === 'collect') prepare(file)
    return importFile.call(this, file, source)
  }
}

/** Vitest annotates a test only while it runs, and a trace can be made only once it has its verdict. */
export async function asIfRunning(task: RunnerTestCase, work: () => Promise<void>): Promise<void> {
  const { result, promises } = task
  Object.assign(task, { result: { state: 'run' }, promises: [] })
  try {
    await work()
  } finally {
    Object.assign(task, { result, promises })
  }
}

/** In a sweep, which has no runner: what custom matchers, `inject` and a compiled `import.meta.env` look for. */
export function imitateWorkerState(providedContext: object): void {
  worker.__vitest_worker__ = { config: {}, providedContext, metaEnv: process.env }
}

/** What a replay needs of this worker's project, to evaluate the same file in Chromium. */
export function workerSettings(): { setupFiles: string[]; hasGlobals: boolean; provided: Record<string, unknown> } {
  const { config, providedContext } = worker.__vitest_worker__!
  const { setupFiles, globals } = config as { setupFiles: string[]; globals: boolean }
  return { setupFiles, hasGlobals: globals, provided: { ...providedContext } }
}

/** Vitest does not tell an equality tester whether the match is strict, but only a strict one compares types. */
export const isStrictMatch = (testers: unknown[]): boolean =>
  testers.some((tester) => (tester as Function).name === 'typeEquality')
