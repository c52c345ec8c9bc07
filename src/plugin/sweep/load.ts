import type { FetchResult } from 'vite/module-runner'
import { viteEntry } from '../../server/vite-entry.ts'
import type { Collected, Setting } from '../../sweep/protocol.ts'
import { STAND_INS } from './stand-in-ids.ts'
import { createStandIns, GLOBALS } from './stand-in.ts'

const { createDefaultImportMeta, ESModulesEvaluator, ModuleRunner } = (await import(
  viteEntry('module-runner')
)) as typeof import('vite/module-runner')

type Fetch = (url: string, importer?: string) => Promise<object>

/** Makes the function that evaluates a playthrough file afresh, so that no run sees what an earlier one left in it. */
export function createLoader(fetch: Fetch, setting: Setting): (file: string) => Promise<Collected> {
  const fetched = new Map<string, Promise<object>>()
  let standIns: Record<string, object> = {}

  const evaluator = new ESModulesEvaluator()
  const importNatively = evaluator.runExternalModule.bind(evaluator)
  evaluator.runExternalModule = async (path) => standIns[path] ?? withNamedExports(await importNatively(path))

  const invoke = async (payload: unknown) => {
    const { name, data } = (payload as { data: { name: string; data: [string, string?] } }).data
    if (name === 'getBuiltins') return { result: [] }
    const [url, importer] = data
    const key = `${url}\n${importer}`
    if (!fetched.has(key)) fetched.set(key, fetch(url, importer))
    return { result: { ...(await fetched.get(key)) } as FetchResult }
  }
  const createImportMeta = (path: string) => ({ ...createDefaultImportMeta(path), env: process.env as never })
  const runner = new ModuleRunner(
    { transport: { invoke }, hmr: false, sourcemapInterceptor: 'prepareStackTrace', createImportMeta },
    evaluator,
  )
  Object.assign(globalThis, setting.defines)

  return async (file) => {
    const { collected, modules } = createStandIns(setting)
    standIns = modules
    if (setting.globals)
      for (const name of GLOBALS) Reflect.set(globalThis, name, Reflect.get(modules[STAND_INS.vitest], name))
    runner.clearCache()
    for (const path of [...setting.setupFiles, file]) await runner.import(path)
    return collected
  }
}

/** Node finds only some of a CommonJS module's names, and Vitest offers them all. */
function withNamedExports(module: Record<string, unknown>) {
  const exports = module.default
  const hasOthers = Object(exports) === exports && Object.keys(exports as object).some((name) => !(name in module))
  return hasOthers ? { ...(exports as object), ...module } : module
}
