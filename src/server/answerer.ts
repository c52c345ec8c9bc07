import { realpathSync } from 'node:fs'
import { loadSettings } from './config.ts'
import { startDevServer, type DevServer } from './dev-server.ts'
import { isPackaged, stampOf } from './files.ts'
import type { HostOptions } from './host.ts'
import { place, type Placement } from './placement.ts'
import type { Answer, Asking, Question, Visitor } from './protocol.ts'
import { serveFile } from './serve-file.ts'
import { serveInline, serveModule } from './serve-module.ts'
import { isIsolated, servePage } from './serve-page.ts'
import { Site } from './site.ts'

export interface Answerer {
  answer(question: Question): Promise<Answer>
  warm(): void
  invalidate(): void
  close(): Promise<void>
}

type Stamps = Map<string, string>

const hasChanged = (stamps: Stamps) => [...stamps].some(([file, stamp]) => stampOf(file) !== stamp)

/** What was made for `key`, or is being made. A failure is not kept, since the user may mend its cause. */
function remembered<Value>(all: Map<string, Promise<Value>>, key: string, make: () => Promise<Value>): Promise<Value> {
  if (!all.has(key)) {
    all.set(key, make())
    all.get(key)!.catch(() => all.delete(key))
  }
  return all.get(key)!
}

export function createAnswerer(options: HostOptions): Answerer {
  const root = realpathSync(options.root)
  const allSettings = new Map<string, ReturnType<typeof loadSettings>>()
  const servers = new Map<string, Promise<DevServer>>()
  const placements = new Map<string, Promise<Placement>>()
  const stamps: Stamps = new Map()
  const configStamps = new Map<string, Stamps>()
  const said = new Set<string>()
  let edition = 0
  let isStale = false

  const settingsOf = (dir: string) =>
    remembered(allSettings, dir, async () => {
      const settings = await loadSettings({ ...options, root }, dir)
      configStamps.set(dir, new Map(settings.sources.map((file) => [file, stampOf(file)])))
      return settings
    })
  const serverOf = (dir: string) => remembered(servers, dir, async () => startDevServer(await settingsOf(dir)))
  const running = async () =>
    (await Promise.allSettled(servers.values())).flatMap((one) => (one.status === 'fulfilled' ? [one.value] : []))

  /** Each page that opens sees the files as they are then, with or without a watcher. */
  async function freshen() {
    for (const [dir, its] of configStamps) {
      if (!hasChanged(its)) continue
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
    for (const { vite } of await running()) vite.environments.client.moduleGraph.invalidateAll()
    edition++
  }

  async function siteOf(visitor: Visitor, isOpening: boolean, notices: string[]) {
    const key = JSON.stringify([visitor.page, visitor.folder])
    if (isOpening) placements.delete(key)
    const placement = await remembered(placements, key, () => place(root, visitor, settingsOf))
    return new Site({
      root,
      placement,
      isEmptyPage: visitor.page === '/',
      settings: await settingsOf(placement.dir),
      server: () => serverOf(placement.dir),
      use(file) {
        if (isPackaged(file)) return
        if (!stamps.has(file)) stamps.set(file, stampOf(file))
        if (visitor.owner) options.onUse?.(file, visitor.owner)
      },
      notify(notice) {
        if (!said.has(notice)) notices.push(notice)
        said.add(notice)
      },
    })
  }

  return {
    async answer({ id, visitor, kind, about }) {
      const notices: string[] = []
      if (kind === 'page') await freshen()
      const site = await siteOf(visitor, kind === 'page', notices)
      const answers = {
        page: async () => ({ edition, isIsolated: isIsolated(site), ...(await servePage(site, visitor.page)) }),
        module: () => serveModule(site, about as string),
        inline: () => serveInline(site, about as { url: string; code: string }),
        file: () => serveFile(site, about as Asking),
      }
      return { id, value: await answers[kind](), notices }
    },
    // What goes wrong here is reported to the page that needs the server.
    warm: () => void serverOf(root).catch(() => {}),
    invalidate: () => void (isStale = true),
    async close() {
      await Promise.all((await running()).map((server) => server.close()))
    },
  }
}
