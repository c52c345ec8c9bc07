/**
 * What WebIDL asks of a method's arguments, by interface. A parameter is `any`, `finite` (a number), `function`,
 * `callback` (any object), `list`, or a class. With a `?` it may be null.
 */
export type Signatures = Record<string, Record<string, string>>

const any = (count: number) => Array(count).fill('any').join(' ')
const finite = (count: number) => Array(count).fill('finite').join(' ')

const PATH = {
  moveTo: any(2),
  lineTo: any(2),
  rect: any(4),
  roundRect: any(4),
  arc: any(5),
  arcTo: any(5),
  ellipse: any(7),
  quadraticCurveTo: any(4),
  bezierCurveTo: any(6),
}

export const SIGNATURES: Signatures = {
  EventTarget: { addEventListener: 'any callback?', removeEventListener: 'any callback?' },
  Node: {
    appendChild: 'Node',
    removeChild: 'Node',
    insertBefore: 'Node Node?',
    replaceChild: 'Node Node',
    contains: 'Node?',
    isEqualNode: 'Node?',
    isSameNode: 'Node?',
    compareDocumentPosition: 'Node',
  },
  Element: {
    setAttribute: any(2),
    setAttributeNS: any(3),
    insertAdjacentHTML: any(2),
    insertAdjacentElement: 'any Node',
    setPointerCapture: 'any',
    animate: 'any',
  },
  Document: {
    createElement: 'any',
    createElementNS: any(2),
    createTextNode: 'any',
    getElementById: 'any',
    importNode: 'Node',
    elementFromPoint: finite(2),
    elementsFromPoint: finite(2),
  },
  HTMLSelectElement: { add: 'Element' },
  HTMLCanvasElement: { getContext: 'any', toBlob: 'function' },
  CSSStyleDeclaration: { setProperty: any(2) },
  Storage: { getItem: 'any', setItem: any(2), removeItem: 'any' },
  Performance: { mark: 'any' },
  History: { pushState: any(2), replaceState: any(2) },
  ResizeObserver: { observe: 'Element', unobserve: 'Element' },
  IntersectionObserver: { observe: 'Element', unobserve: 'Element' },
  MutationObserver: { observe: 'Node' },
  DOMParser: { parseFromString: any(2) },
  XMLHttpRequest: { open: any(2), setRequestHeader: any(2) },
  Path2D: { addPath: 'Path2D' },
  CanvasRenderingContext2D: {
    // These are a Path2D's too.
    ...PATH,
    fillRect: any(4),
    strokeRect: any(4),
    clearRect: any(4),
    translate: any(2),
    scale: any(2),
    rotate: 'any',
    transform: any(6),
    fillText: any(3),
    strokeText: any(3),
    measureText: 'any',
    setLineDash: 'list',
    isPointInPath: any(2),
    createLinearGradient: finite(4),
    createRadialGradient: finite(6),
    createConicGradient: finite(3),
    createPattern: any(2),
    getImageData: finite(4),
    putImageData: 'ImageData finite finite',
  },
  CanvasGradient: { addColorStop: 'finite any' },
  BaseAudioContext: { createBuffer: 'any any finite', createMediaElementSource: 'HTMLMediaElement' },
  AudioBuffer: { getChannelData: 'any', copyToChannel: 'Float32Array any', copyFromChannel: 'Float32Array any' },
  OscillatorNode: { setPeriodicWave: 'PeriodicWave' },
  AnalyserNode: {
    getByteFrequencyData: 'Uint8Array',
    getByteTimeDomainData: 'Uint8Array',
    getFloatFrequencyData: 'Float32Array',
    getFloatTimeDomainData: 'Float32Array',
  },
}

const GL = {
  bindTexture: 'any WebGLTexture?',
  bindBuffer: 'any WebGLBuffer?',
  bindFramebuffer: 'any WebGLFramebuffer?',
  useProgram: 'WebGLProgram?',
  shaderSource: 'WebGLShader any',
  compileShader: 'WebGLShader',
  attachShader: 'WebGLProgram WebGLShader',
  linkProgram: 'WebGLProgram',
  getUniformLocation: 'WebGLProgram any',
}
Object.assign(SIGNATURES, { WebGLRenderingContext: GL, WebGL2RenderingContext: GL })

/** The same for the window's own methods. */
export const OF_WINDOW: Record<string, string> = {
  ...SIGNATURES.EventTarget,
  setTimeout: 'any',
  setInterval: 'any',
  cancelAnimationFrame: 'any',
  queueMicrotask: 'function',
  getComputedStyle: 'Element',
  matchMedia: 'any',
  structuredClone: 'any',
  postMessage: 'any',
}
