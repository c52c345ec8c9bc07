/** Where the game's page believes that it is served from. No port is opened. */
export const ORIGIN = 'http://localhost:5173'
/** Holds the address of the host's socket. */
export const ADDRESS_VARIABLE = 'PLAYTHROUGH_SITE'
/** A URL with this scheme names an installed package, or a file in one. */
export const PACKAGE_SCHEME = 'npm:'

/** Who asks. */
export interface Requester {
  /** The path of the page's URL. */
  page: string
  /** The path of the page that the run began on, if the game has navigated since. */
  firstPage?: string
  /** A build on disk, served as written at the URL path `mount`, which ends in a slash. */
  folder?: { dir: string; mount: string }
  /** The test file that opened the page. */
  testFile?: string
}

export type Markup =
  | { text: string }
  | { comment: string }
  | { doctype: string }
  | { tag: string; namespace: string; attributes: Attribute[]; children: Markup[]; line?: number }

export interface Attribute {
  name: string
  value: string
  namespace?: string
}

export interface PageSource {
  /** Where the page is, after redirects. */
  path: string
  markup: Markup[]
  /** Changes whenever a file that was served has changed. */
  filesVersion: number
  /** The URL of the script that sets the config's `define` values, if the page does not load it itself. */
  defines?: string
  /** The server's headers make the page cross-origin isolated. */
  isIsolated: boolean
  /** The test runner counts the lines that the game runs. */
  isCovered: boolean
}

export interface ImportUse {
  /** What Vite resolves it to. An import map comes first, unless the module ignores it. */
  url?: string
  /** The names that are imported. `*` is the namespace, and `...` stands for `export *`. */
  names: string[]
  /** Whether it is loaded with the module, and not later by `import()`. */
  eager: boolean
}

export interface ModuleSource {
  /** The one URL by which this module is known, however it was asked for. */
  url: string
  /** Its path from the Vite root, for messages. */
  file: string
  code: string
  format: 'module' | 'commonjs'
  /** By specifier. For CommonJS, what it requires. */
  imports: Map<string, ImportUse>
  /** Under Vite its bare imports would be bundled or rewritten, so no import map would see them. */
  ignoresImportMap?: boolean
  /** Whether it calls `import()`. */
  importsLater?: boolean
  /** For CommonJS: the names that it plainly exports, and the specifiers whose exports it passes on. */
  exported?: { exports: string[]; reexports: string[] }
  map?: { mappings: string; sources: string[] }
}

export interface Reply {
  status: number
  headers: Record<string, string>
  bytes: Uint8Array
  /** For a script that is sent as written: its path from the Vite root. */
  scriptFile?: string
}

export interface FileRequest {
  url: string
  method?: string
  headers?: Record<string, string>
  body?: Uint8Array
}

export interface ScriptToCover extends Pick<ModuleSource, 'url' | 'code'> {
  /** From the Vite root, if the page knows it. */
  file?: string
  mappings?: string
  isClassic: boolean
  /** It is written in the page, and begins with as many empty lines as lie above it there. */
  isInline: boolean
}

/** A script in the form whose lines are counted. */
export interface CoveredScript {
  /** Differs for each text of each file. */
  id: string
  code: string
  /** From this code to what it was made of, if it has been rewritten. */
  mappings?: string
  /** The code keeps its own counts in a global, or V8's are to be reported under a URL. */
  counts: { global: string } | { url: string }
}

/** Why something cannot be had. A `missing` thing is only a failed load, and a `broken` one a fault of the game. */
export interface Refusal {
  refused: 'missing' | 'broken'
  reason: string
  /** The command that would install what is missing. */
  install?: string
}

/** What a page can ask of the host. */
interface Requests {
  page: { input: string; output: PageSource }
  module: { input: string; output: ModuleSource }
  /** For a module whose text the page has already. */
  inline: { input: { url: string; code: string }; output: ModuleSource }
  file: { input: FileRequest; output: Reply }
  /** The URL that an import leads to from a file, which may then be asked for. */
  resolve: { input: { specifier: string; importer: string }; output: { url?: string } }
  cover: { input: ScriptToCover; output: CoveredScript }
}

export type Kind = keyof Requests
export type Input<K extends Kind> = Requests[K]['input']
export type Output<K extends Kind> = Requests[K]['output'] | Refusal

export interface Answer<K extends Kind> {
  value: Output<K>
  /** What the user should be told. The host gives each of these out once. */
  notices: string[]
}

export interface HostFunctions {
  serve: <K extends Kind>(requester: Requester, kind: K, input: Input<K>) => Promise<Answer<K>>
}

export const isRefusal = (value: object): value is Refusal => 'refused' in value
export const missing = (reason: string): Refusal => ({ refused: 'missing', reason })
export const broken = (reason: string): Refusal => ({ refused: 'broken', reason })
export const FORBIDDEN = missing('403 Forbidden')
