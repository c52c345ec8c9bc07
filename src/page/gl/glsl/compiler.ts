import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import vm from 'node:vm'
import { SpglslResourceLimits } from 'spglsl/dist/spglsl-resource-limits.js'
import manifest from 'spglsl/package.json' with { type: 'json' }
import { compilerFolder } from './compiler-folder.ts'

// ANGLE, which is Chromium's own GLSL compiler, as the WebAssembly of the package spglsl.

export type Stage = 'vertex' | 'fragment'
export type WebGlVersion = 1 | 2

export interface Shader {
  stage: Stage
  source: string
  webgl: WebGlVersion
}

export interface Compiled {
  /** The compiler's log, if the shader does not compile. */
  log?: string
  /** The shader after preprocessing, with no dead code or spare space, and with no local named as a global is. */
  code?: string
}

interface Angle {
  spglsl_init(options: object): void
  spglsl_angle_compile(options: object, limits: object, source: string): Reply
}

interface Reply {
  valid: boolean
  infoLog: string
  output: string | null
}

/** In WebGL 2 these are part of GLSL ES 3.00, and a 1.00 shader cannot ask for them. */
export const WEBGL_1_EXTENSIONS = [
  'OES_standard_derivatives',
  'EXT_shader_texture_lod',
  'EXT_frag_depth',
  'EXT_draw_buffers',
]

const WEBGL_1_LIMITS = { ...SpglslResourceLimits, maxVaryingVectors: 31, maxDrawBuffers: 8 }
const LIMITS = {
  1: WEBGL_1_LIMITS,
  2: { ...WEBGL_1_LIMITS, ...Object.fromEntries(WEBGL_1_EXTENSIONS.map((name) => [`extension_${name}`, false])) },
}
const SIMPLIFY = { compileMode: 'Optimize', mangle: true }
const VALIDATE = { compileMode: 'Validate', mangle: false }

/** All that the compiler's answer depends on, but for the shader. */
export const settingsOf = (webgl: WebGlVersion): unknown => [manifest.version, SIMPLIFY, LIMITS[webgl]]

let loaded: { script: vm.Script; wasm: WebAssembly.Module } | undefined
let running: Angle | undefined

function load() {
  const file = join(compilerFolder(), 'spglsl.js')
  const start = 'spglsl().then((started) => (globalThis.angle = started))'
  return {
    script: new vm.Script(`${readFileSync(file, 'utf8')}\n${start}`, { filename: file }),
    wasm: new WebAssembly.Module(readFileSync(join(compilerFolder(), 'spglsl.wasm'))),
  }
}

/**
 * The compiler's loader is asynchronous, and a wait in the middle of a tick would let other things happen. In a context
 * with its own microtask queue it runs to its end at once. There it also sees none of the page's globals.
 */
function start(): Angle {
  const { script, wasm } = (loaded ??= load())
  const globals = {
    process: { versions: process.versions, argv: [] },
    require: () => ({ readFileSync: () => [] }),
    __dirname: '',
    performance: { now: () => 0 },
    wasm,
  }
  const context = vm.createContext(globals, { microtaskMode: 'afterEvaluate' })
  const instantiate = 'async (_, imports) => ({ instance: new WebAssembly.Instance(wasm, imports) })'
  vm.runInContext(`WebAssembly.instantiate = ${instantiate}`, context)
  script.runInContext(context)
  const angle: Angle = context.angle
  angle.spglsl_init({})
  return angle
}

/** Undefined if the compiler crashes, as an expression of thousands of terms makes it. */
function ask(angle: Angle, mode: object, { stage, source, webgl }: Shader): Reply | undefined {
  const language = stage === 'vertex' ? 'Vertex' : 'Fragment'
  const options = { ...mode, language, outputVersion: 300, minify: false, beautify: false }
  try {
    return angle.spglsl_angle_compile(options, LIMITS[webgl], source)
  } catch {
    return undefined
  }
}

/** Gives neither a log nor code for a shader that the compiler cannot judge. */
export function compile(shader: Shader): Compiled {
  const first = ask((running ??= start()), SIMPLIFY, shader)
  if (first?.valid && first.output) return { code: first.output }
  // A crash spoils the compiler's memory, and may do so unnoticed. So only a fresh one may find a shader at fault.
  const fresh = start()
  const second = ask(fresh, VALIDATE, shader)
  running = second?.valid === false ? fresh : undefined
  return second && !second.valid ? { log: second.infoLog } : {}
}
