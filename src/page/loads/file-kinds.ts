import type { FileKind } from '../page.ts'

const ENDINGS: [FileKind, RegExp][] = [
  ['script', /^([cm]?js|wasm)$/],
  ['stylesheet', /^css$/],
  ['shader', /^(glsl|vert|frag|wgsl)$/],
  ['image', /^(a?png|jpe?g|gif|webp|avif|jxl|svg|bmp|tga|tiff?|hdr|exr|ktx2?|basis|dds|pvr)$/],
  ['model', /^(glb|gltf|bin|vrma?|obj|mtl|fbx|dae|stl|ply|drc|3ds|3mf|usd[acz]?|vox|md2|pm[dx]|bvh|pcd|k?splat|spz)$/],
  ['sound', /^(mp3|og[ga]|opus|wav|m4a|aac|flac|weba)$/],
  ['video', /^(mp4|m4v|webm|ogv|mov)$/],
  ['font', /^(woff2?|[ot]tf)$/],
]

/** In lower case, and empty if the URL's path has none. */
export const endingOf = (url: string): string => /\.(\w+)$/.exec(new URL(url).pathname)?.[1].toLowerCase() ?? ''

export function kindByEnding(url: string): FileKind | undefined {
  const ending = endingOf(url)
  return ENDINGS.find(([, endings]) => endings.test(ending))?.[0]
}

/** A call of `fetch`, or of an XMLHttpRequest's `send`. */
export interface Call {
  url: string
  method: string
  /** Made in the call, for its stack. */
  site: Error
  /** The game passed a Request, as three's FileLoader does, and not a URL. */
  hasRequest?: boolean
}

/** What a game was after. `fetch` does not say, so it is told from the file's name and from who asked for it. */
export function kindOfCall(call: Call): FileKind {
  // A HEAD asks whether there is such a file, and "no" is an answer.
  if (call.method !== 'GET') return 'data'
  const byEnding = kindByEnding(call.url)
  return byEnding && byEnding !== 'font' ? byEnding : (kindByCaller(call) ?? byEnding ?? 'data')
}

/** Of a stack frame. A bundler may have added to a class's name: `_FileLoader`, `FileLoader$1`. */
const LOAD_METHOD = /^\s+at (\S+)\.load /
const THREE_FILE = /\/three[\w.]*\.js\b/

function kindByCaller({ site, hasRequest }: Call): FileKind | undefined {
  const frames = (site.stack ?? '').split('\n')
  const has = (pattern: RegExp, lines = frames) => lines.some((line) => pattern.test(line))
  if (has(/ at \S*(Howl|AudioLoader)\S*\.load /)) return 'sound'
  if (has(/ at \S*ImageBitmapLoader\S*\.load /)) return 'image'

  // Every other loader of three's reads through a FileLoader. By itself, that is only the game's way to fetch data.
  const first = frames.findIndex((line) => LOAD_METHOD.test(line))
  if (first < 0) return undefined
  const callers = frames.slice(first + 1)
  const name = LOAD_METHOD.exec(frames[first])![1]
  if (!name.includes('FileLoader')) {
    const isMinified = name.length <= 3 && (hasRequest || THREE_FILE.test(frames[first]))
    return isMinified && LOAD_METHOD.test(callers[0] ?? '') ? 'model' : undefined
  }
  const owner = callers.find((line) => / at (async )?(?!\S*FileLoader)\S*(Loader|GLTFParser)\S*\.\w+ /.test(line))
  if (!owner) return undefined
  return /(Texture|RGBE|HDR|EXR|KTX2?|TGA|SVG)Loader/.test(owner) ? 'image' : 'model'
}
