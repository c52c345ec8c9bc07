import { createServer as createHttpServer } from 'node:http'
import { dirname, resolve } from 'node:path'
import type { AliasOptions, InlineConfig, Plugin, PluginOption, UserConfig } from 'vite'
import { configIn } from './config-file.ts'
import { loadConfigFromFile, mergeConfig } from './vite.ts'

export interface Project {
  /** The folder that a definition's `page` is relative to. */
  root: string
  /** The Vitest config file. Default: the root's own, if it has one. */
  configFile?: string | false
  /** Settings that are in no file, such as those of an inline Vitest project. They come last. */
  overrides?: UserConfig
}

export interface Settings extends UserConfig {
  root: string
  /** The files that they were read from, or would be. */
  sources: string[]
}

const ENV_FILES = ['.env', '.env.local', '.env.development', '.env.development.local']
/** Plugins that run tests, open ports or start programs, and change nothing that a page is served. */
const LEFT_OUT = /^(vitest|playthrough)\b|^vite-plugin-(checker|eslint|restart|inspect)|^vite:(basic-ssl|plugin:mkcert)/

/** The user's settings for the game in `dir`: its Vite config, and what the Vitest config adds to it. */
export async function loadSettings(project: Project, dir: string): Promise<Settings> {
  const testFile = (project.configFile ?? configIn(project.root, 'vitest')) || undefined
  const ownFile = configIn(dir, 'vite')
  const gameFile = ownFile ?? configIn(project.root, 'vite') ?? (testFile && configIn(dirname(testFile), 'vite'))
  const isNested = dir !== project.root
  const sources: string[] = []
  const game = await load(gameFile, sources)
  const test = testFile && resolve(testFile) !== gameFile ? await load(testFile, sources) : {}
  const fromRoot = (layer: UserConfig = {}) => (isNested ? unplaced(layer) : layer)
  // A game with a config of its own, in a folder of its own, is a project apart: its settings win.
  const layers =
    ownFile && isNested
      ? [fromRoot(test), fromRoot(project.overrides), game]
      : [game, test, project.overrides].map(fromRoot)

  let settings: UserConfig = {}
  const plugins: Plugin[] = []
  for (const { plugins: own, ...rest } of layers) {
    settings = mergeConfig(settings, rest)
    // A Vitest config often merges the Vite config into itself.
    const known = new Set(plugins.map(({ name }) => name))
    plugins.push(...(await flatten(own)).filter(({ name }) => !known.has(name) && !LEFT_OUT.test(name)))
  }
  const root = ownFile && game.root ? resolve(dir, game.root) : dir
  sources.push(...ENV_FILES.map((name) => resolve(root, settings.envDir || '', name)))
  return { ...settings, root, plugins, sources }
}

/** Without the settings that describe the project's root, and not a game in a folder under it. */
const unplaced = ({ base: _base, publicDir: _publicDir, ...rest }: UserConfig): UserConfig => rest

async function load(file: string | undefined, sources: string[]): Promise<UserConfig> {
  if (!file) return {}
  const loaded = await loadConfigFromFile(
    { command: 'serve', mode: 'development' },
    file,
    dirname(file),
    'silent',
  ).catch((error: Error) => Promise.reject(new Error(`The config ${file} could not be loaded: ${error.message}`)))
  sources.push(file, ...(loaded?.dependencies ?? []).map((one) => resolve(one)))
  const { test, ...config } = (loaded?.config ?? {}) as UserConfig & { test?: { alias?: AliasOptions } }
  return test?.alias ? mergeConfig(config, { resolve: { alias: test.alias } }) : config
}

async function flatten(option: PluginOption): Promise<Plugin[]> {
  const settled = await option
  if (!Array.isArray(settled)) return settled ? [settled as Plugin] : []
  return (await Promise.all(settled.map(flatten))).flat()
}

/** The settings as a dev server that has no port, watches nothing, optimises nothing and forwards nothing. */
export function asQuietServer(settings: UserConfig): InlineConfig {
  const quiet: Plugin = {
    name: 'playthrough:quiet',
    config: {
      order: 'post',
      handler(config) {
        const server = {
          middlewareMode: true,
          hmr: false,
          ws: false,
          watch: null,
          preTransformRequests: false,
        } as const
        config.server = { fs: config.server?.fs, ...server }
        config.appType = 'mpa'
        config.optimizeDeps = { exclude: config.optimizeDeps?.exclude, noDiscovery: true, include: [] }
      },
    },
    configEnvironment: {
      order: 'post',
      handler(_, environment) {
        environment.optimizeDeps = { exclude: environment.optimizeDeps?.exclude, noDiscovery: true, include: [] }
      },
    },
  }
  const httpServer: Plugin = {
    name: 'playthrough:http-server',
    enforce: 'pre',
    configureServer: {
      order: 'pre',
      // Plugins hang their sockets on it. It never listens, so those that would then start a program or a tunnel do not.
      handler(server) {
        server.httpServer = createHttpServer()
      },
    },
  }
  return {
    ...settings,
    configFile: false,
    mode: settings.mode ?? 'development',
    logLevel: 'silent',
    server: { ...settings.server, hmr: false },
    plugins: [httpServer, settings.plugins, quiet],
  }
}
