import { TAILWIND_CDN } from './tailwind.ts'

/** A file of an npm package, as a CDN's URL names it. */
export interface Published {
  name: string
  version?: string
  /** From the package's folder, with no leading slash. Empty for its entry. */
  path: string
  /** The CDN turns the file into an ES module, and resolves the path as an import would. */
  converts: boolean
}

const PACKAGE = String.raw`(?<name>(?:@[^/@]+/)?[^/@?&]+)(?:@(?<version>[^/&]+))?(?:&[^/]*)?(?:/(?<path>.*))?$`

const CDNS: { pattern: RegExp; converts?: boolean; name?: string; folder?: string }[] = [
  {
    pattern:
      /^cdn\.skypack\.dev\/(?:pin|-)\/(?<name>(?:@[^/@]+\/)?[^/@]+)@v(?<version>[\d.]+)-[^/]+\/[^/]*mode=[^/]*\/(?:optimized\/.*|unoptimized\/(?<path>.*))$/,
    converts: true,
  },
  { pattern: new RegExp(String.raw`^(?:cdn\.)?esm\.sh/(?:v\d+/|stable/)?\*?${PACKAGE}`), converts: true },
  {
    pattern: new RegExp(
      String.raw`^(?:esm\.run/|aistudiocdn\.com/|cdn\.skypack\.dev/|(?:dev\.)?jspm\.(?:dev|io)/(?:npm:)?)${PACKAGE}`,
    ),
    converts: true,
  },
  { pattern: new RegExp(String.raw`^(?:(?:www\.)?unpkg\.com/|\w+\.jsdelivr\.net/npm/|ga\.jspm\.io/npm:)${PACKAGE}`) },
  {
    pattern:
      /^(?:cdnjs\.cloudflare\.com|ajax\.googleapis\.com)\/ajax\/libs\/three\.?js\/(?<version>[^/]+)\/(?<path>.*)$/,
    name: 'three',
    folder: 'build/',
  },
  {
    pattern: /^cdnjs\.cloudflare\.com\/ajax\/libs\/font-awesome\/(?<version>[5-9][^/]+)\/(?<path>.*)$/,
    name: '@fortawesome/fontawesome-free',
  },
  { pattern: /^cdnjs\.cloudflare\.com\/ajax\/libs\/(?<name>[^/]+)\/(?<version>[^/]+)\/(?<path>.*)$/ },
  {
    pattern:
      /^(?:\w+\.jsdelivr\.net\/gh|(?:cdn\.)?rawgit\.com|raw(?:cdn)?\.githack\.com)\/mrdoob\/three\.js[@/](?:(?<version>r\d+)|[^/]+)\/(?<path>.*)$/,
    name: 'three',
  },
  {
    pattern: /^(?:\w+\.)?threejsfundamentals\.org\/threejs\/resources\/threejs\/(?<version>r\d+)\/(?<path>.*)$/,
    name: 'three',
  },
  {
    pattern: /^aframe\.io\/releases\/(?<version>[\d.]+)\/aframe(?:\.min)?\.js$/,
    name: 'aframe',
    folder: 'dist/aframe-master.js',
  },
  { pattern: /^cdn\.socket\.io\/(?<version>[\d.]+)\/(?<path>.*)$/, name: 'socket.io-client' },
  { pattern: /^threejs\.org\/(?<path>(?:build|examples)\/.*)$/, name: 'three' },
  {
    pattern: /^code\.jquery\.com\/jquery-(?<version>[\d.]+\d)(?:\.slim)?(?:\.min)?\.js$/,
    name: 'jquery',
    folder: 'dist/jquery.js',
  },
]

/** cdnjs's names for packages that npm knows by another. */
const RENAMED = new Map([
  ['babel-standalone', '@babel/standalone'],
  ['cannon.js', 'cannon'],
  ['dat-gui', 'dat.gui'],
  ['lodash.js', 'lodash'],
  ['socket.io', 'socket.io-client'],
  ['tween.js', '@tweenjs/tween.js'],
])

/** Decoders that loaders fetch by default, of which three carries copies. */
const DECODERS: [RegExp, string][] = [
  [/^www\.gstatic\.com\/draco\/(?:v1\/decoders|versioned\/decoders\/[^/]+)\//, 'examples/jsm/libs/draco/'],
  [/^\w+\.jsdelivr\.net\/gh\/pmndrs\/drei-assets(?:@[^/]+)?\/basis\//, 'examples/jsm/libs/basis/'],
]

/** What the URL names, if it is on a CDN that serves npm's packages. */
export function publishedAt(url: URL): Published | undefined {
  if (url.protocol === 'npm:') return match(new RegExp(`^${PACKAGE}`), url.pathname, { converts: true })
  if (url.host === TAILWIND_CDN) return { name: '@tailwindcss/browser', path: '', converts: false }
  const address = url.host + url.pathname.replaceAll('%5E', '^').replaceAll('%40', '@')
  for (const [pattern, folder] of DECODERS) {
    if (pattern.test(address)) return { name: 'three', path: address.replace(pattern, folder), converts: false }
  }
  const converts = address.endsWith('/+esm') || url.searchParams.has('module')
  for (const { pattern, ...known } of CDNS) {
    const found = match(pattern, address.replace(/\/\+esm$/, ''), { converts, ...known })
    if (found && url.host === 'cdnjs.cloudflare.com') return { ...found, name: RENAMED.get(found.name) ?? found.name }
    if (found) return found
  }
  return undefined
}

/** three no longer publishes the scripts that fill a global `THREE`. For one of those, the module with its exports. */
export function moduleTwinOf(url: URL): string | undefined {
  const { name, version = 'latest', path = '' } = publishedAt(url) ?? {}
  const twin = path
    .replace(/^build\/three(\.min)?\.js$/, 'build/three.module.js')
    .replace(/^examples\/js\//, 'examples/jsm/')
  return name === 'three' && twin !== path ? `https://unpkg.com/three@${version}/${twin}` : undefined
}

function match(pattern: RegExp, address: string, known: { converts: boolean; name?: string; folder?: string }) {
  const parts: Partial<Record<string, string>> | undefined = pattern.exec(address)?.groups
  if (!parts) return undefined
  const name = known.name ?? parts.name!
  // The releases of three and stats.js are r128 or 128 where npm's are 0.128.
  const version = parts.version?.replace(/^r?(\d{2,3})$/, /^(three|stats\.js)$/.test(name) ? '0.$1' : '$&')
  return { name, version, path: (known.folder ?? '') + (parts.path ?? ''), converts: known.converts }
}
