import { realpathSync } from 'node:fs'
import { loadSettings } from './config.ts'
import { startDevServer, type DevServer } from './dev-server.ts'
import { FetchAhead } from './fetch-ahead.ts'
import { isPackaged, stampOf } from './files.ts'
import { placeVisit } from './history-fallback.ts'
import type { HostOptions } from './host.ts'
import type { Placement } from './placement.ts'
import type { HostFunctions, Input, Kind, Output, Requester } from './protocol.ts'
import { serveCovered } from './serve-covered.ts'
import { serveFile } from './serve-file.ts'
import { serveInline, serveModule } from './serve-module.ts'
import { isIsolated, servePage } from './serve-page.ts'
import { Site } from './site.ts'

/** Serves pages, modules and files, from one Vite server for each folder that has a config of its own. */
export interface ModuleServer extends HostFunctions {
  warm(): Promise<unknown>
  fetchAhead(testFile: string): void
  invalidate(): void
  close(): Promise<void>
}

type Stamps = Map<string, string>

const hasChanged = (stamps: Stamps) => [...stamps].some(([file, stamp]) => stampOf(file) !== stamp)

/** What was made for `key`, or is being made. A failure is not kept, since the user may mend its cause. */
function memoized<Value>(all: Map<string, Promise<Value>>, key: string, make: () => Promise<Value>): Promise<Value> {
  if (!all.has(key)) {
    all.set(key, make())
    all.get(key)!.catch(() => all.delete(key))
  }
  return all.get(key)!
}

export function createModuleServer(options: HostOptions): ModuleServer {
  const root = realpathSync(options.root)
  const allSettings = new Map<string, ReturnType<typeof loadSettings>>()
  const servers = new Map<string, Promise<DevServer>>()
  const placements = new Map<string, Promise<Placement>>()
  const stamps: Stamps = new Map()
  const configStamps = new Map<string, Stamps>()
  const givenNotices = new Set<string>()
  let filesVersion = 0
  let isStale = false

  const settingsOf = (dir: string) =>
    memoized(allSettings, dir, async () => {
      const settings = await loadSettings({ ...options, root }, dir)
      configStamps.set(dir, new Map(settings.sources.map((file) => [file, stampOf(file)])))
      return settings
    })
  const serverOf = (dir: string) => memoized(servers, dir, async () => startDevServer(await settingsOf(dir)))

  async function runningServers() {
    const results = await Promise.allSettled(servers.values())
    return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []))
  }

  /** Each page that opens sees the files as they are then, with or without a watcher. */
  async function forgetChangedFiles() {
    for (const [dir, stampsOfConfig] of configStamps) {
      if (!hasChanged(stampsOfConfig)) continue
      void servers.get(dir)?.then(
        (server) => server.close(),
        () => {},
      )
      for (const all of [configStamps, allSettings, servers]) all.delete(dir)
      isStale = true
    }
    if (!isStale && !hasChanged(stamps)) return
    isStale = false
    stamps.clear()
    for (const { vite } of await runningServers()) vite.environments.client.moduleGraph.invalidateAll()
    filesVersion++
  }

  async function siteOf(requester: Requester, isOpening: boolean, notices?: string[]) {
    const key = JSON.stringify([requester.page, requester.firstPage, requester.folder])
    if (isOpening) placements.delete(key)
    const placement = await memoized(placements, key, () => placeVisit(root, requester, settingsOf))
    return new Site({
      root,
      placement,
      isEmptyPage: (requester.firstPage ?? requester.page) === '/',
      settings: await settingsOf(placement.dir),
      server: () => serverOf(placement.dir),
      use(file) {
        if (isPackaged(file)) return
        if (!stamps.has(file)) stamps.set(file, stampOf(file))
        if (requester.testFile) options.onUse?.(file, requester.testFile)
      },
      notify(notice) {
        if (!notices || givenNotices.has(notice)) return
        notices.push(notice)
        givenNotices.add(notice)
      },
    })
  }

  async function answer<K extends Kind>(requester: Requester, kind: K, input: Input<K>, notices?: string[]) {
    if (kind === 'page') await forgetChangedFiles()
    const site = await siteOf(requester, kind === 'page', notices)
    const handlers: { [Each in Kind]: (input: Input<Each>) => Promise<Output<Each>> } = {
      page: async () => ({
        filesVersion,
        isIsolated: isIsolated(site),
        isCovered: options.coverage?.isOn() ?? false,
        ...(await servePage(site, requester.page)),
      }),
      module: (url) => serveModule(site, url),
      inline: (script) => serveInline(site, script),
      resolve: async ({ specifier, importer }) => ({ url: await site.resolve(specifier, importer) }),
      cover: (script) => serveCovered(site, script, options.coverage),
      file: (request) => serveFile(site, request),
    }
    return handlers[kind](input)
  }

  const ahead = new FetchAhead(answer)

  return {
    async serve(requester, kind, input) {
      const notices: string[] = []
      if (kind === 'page') ahead.remember(requester)
      return { value: await answer(requester, kind, input, notices), notices }
    },
    fetchAhead: (testFile) => ahead.fetchFor(testFile),
    // What goes wrong here is reported to the page that needs the server.
    warm: () => serverOf(root).catch(() => {}),
    invalidate() {
      isStale = true
    },
    async close() {
      await ahead.stop()
      const running = await runningServers()
      await Promise.all(running.map((server) => server.close()))
    },
  }
}
