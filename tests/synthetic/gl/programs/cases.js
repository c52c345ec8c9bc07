// Each case is a name, its outcome, and how it is set up. The outcome is 'ok', 'shader' for a program that Chromium
// refuses, or the name of the error that `render` throws. tests/browser/shaders.test.ts holds them to Chromium.

const PLACE = 'gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);'
const RAW_VERTEX = 'attribute vec3 position; void main() { gl_Position = vec4(position, 1.0); }'
const WHITE = 'void main() { gl_FragColor = vec4(1.0); }'

let count = 0
/** Each is another program, since three links a program only once. */
const broken = () => `void main() { gl_FragColor = vec4(missing${count++}); }`

export function casesFor(THREE) {
  const revision = Number(THREE.REVISION)
  const isWebGl1 = revision < 118
  const inWebGl1 = (then, otherwise) => (isWebGl1 ? then : otherwise)
  const merge = (...uniforms) => THREE.UniformsUtils.merge(uniforms)

  const shader = (fragmentShader, more) => new THREE.ShaderMaterial({ fragmentShader, ...more })
  const using = (make) => (stage) => void (stage.mesh.material = make(stage))
  const fragment = (source, more) => using(() => shader(source, more))
  const pair = (vertexShader, source, more) => fragment(source, { vertexShader, ...more })
  const raw = (fragmentShader, vertexShader = RAW_VERTEX, more = {}) =>
    using(() => new THREE.RawShaderMaterial({ vertexShader, fragmentShader, ...more }))
  const uniform = (declaration, use, entry) =>
    fragment(`uniform ${declaration}; void main() { gl_FragColor = vec4(${use}); }`, { uniforms: { given: entry } })

  /** Adds a line to the end of a shader's `main`. Old versions know a program by the text of its callback. */
  function hooked(material, line, stage = 'fragmentShader') {
    material.onBeforeCompile = (source) => (source[stage] = source[stage].replace(/}\s*$/, `${line}\n}`))
    material.onBeforeCompile.toString = material.customProgramCacheKey = () => line
    return material
  }
  const standard = (line, more) => hooked(new THREE.MeshStandardMaterial(more), line)
  const texture = () => Object.assign(new THREE.DataTexture(new Uint8Array(4), 1, 1), { needsUpdate: true })
  function castShadow({ mesh, sun, renderer }) {
    mesh.castShadow = mesh.receiveShadow = sun.castShadow = renderer.shadowMap.enabled = true
  }
  function replace({ mesh, scene }, other) {
    scene.remove(mesh).add(Object.assign(other, { frustumCulled: false }))
    return other
  }
  function withChunk(text, { mesh, render }) {
    const original = THREE.ShaderChunk.fog_fragment
    THREE.ShaderChunk.fog_fragment = text
    mesh.material.defines = { CHUNK: count++ }
    render()
    THREE.ShaderChunk.fog_fragment = original
  }
  const grow = (attribute) => Object.assign(attribute, { array: new Float32Array(600), needsUpdate: true })

  // oxfmt-ignore
  return [
    ['the default shaders', 'ok', using(() => new THREE.ShaderMaterial())],
    ['an undeclared name', 'shader', fragment(broken())],
    ['a missing semicolon', 'shader', pair(`void main() { float a = 1.0\n${PLACE} }`, WHITE)],
    ['an int for a float', 'shader', fragment('void main() { float a = 1; gl_FragColor = vec4(a); }')],
    ['no main', 'shader', fragment('void mian() {}')],
    ['an empty shader', 'shader', fragment('')],
    ['a name that three declares', 'shader', pair(`attribute vec2 uv; void main() { ${PLACE} }`, WHITE)],
    ['a word that GLSL 3 reserves', inWebGl1('ok', 'shader'), fragment('void main() { float sample = 1.0; gl_FragColor = vec4(sample); }')],
    ['a function of GLSL 3', inWebGl1('shader', 'ok'), fragment('void main() { gl_FragColor = vec4(round(gl_FragCoord.x)); }')],
    ['CRLF, and odd letters in a comment', 'ok', fragment('// é ☃\r\nvoid main() {\r\ngl_FragColor = vec4(1.0);\r\n}')],
    ['a mistake that the preprocessor drops', 'ok', fragment(`#ifdef NEVER\nnonsense\n#endif\n${WHITE}`)],
    ['a define', 'ok', fragment('void main() { gl_FragColor = vec4(SHADE); }', { defines: { SHADE: '0.5' } })],
    ['a chunk that does not exist', 'Error', fragment(`#include <nothing>\n${WHITE}`)],
    ['a loop to a uniform', inWebGl1('shader', 'ok'), fragment('uniform int n; void main() { float a = 0.0; for (int i = 0; i < n; i++) a += 0.1; gl_FragColor = vec4(a); }')],
    ['a loop to a constant', 'ok', fragment('const int n = 3; void main() { float a = 0.0; for (int i = 0; i < n; i++) a += 0.1; gl_FragColor = vec4(a); }')],
    ['derivatives', 'ok', using(() => Object.assign(shader('void main() { gl_FragColor = vec4(fwidth(gl_FragCoord.x)); }'), { extensions: { derivatives: true } }))],
    ['derivatives, not asked for', inWebGl1('shader', 'ok'), fragment('void main() { gl_FragColor = vec4(dFdx(gl_FragCoord.x)); }')],
    isWebGl1 && ['an extension asked for late', 'ok', fragment('#extension GL_OES_standard_derivatives : enable\nvoid main() { gl_FragColor = vec4(dFdy(gl_FragCoord.x)); }')],
    isWebGl1 && ['several draw buffers', 'ok', raw('#extension GL_EXT_draw_buffers : require\nvoid main() { gl_FragData[0] = gl_FragData[1] = vec4(1.0); }')],
    !isWebGl1 && ['GLSL 3', 'ok', fragment('out vec4 colour; void main() { colour = vec4(1 << 2); }', { glslVersion: THREE.GLSL3 })],
    revision > 160 && ['clip distances', 'ok', using(() => Object.assign(shader(WHITE, { vertexShader: `void main() { gl_ClipDistance[0] = 1.0; ${PLACE} }` }), { extensions: { clipCullDistance: true } }))],

    ['a varying', 'ok', pair(`varying vec2 at; void main() { at = uv; ${PLACE} }`, 'varying vec2 at; void main() { gl_FragColor = at.xyxy; }')],
    ['a varying that is never written', 'ok', pair(`varying vec2 at; void main() { ${PLACE} }`, 'varying vec2 at; void main() { gl_FragColor = at.xyxy; }')],
    ['a varying of the fragment shader alone', 'shader', fragment('varying vec2 at; void main() { gl_FragColor = at.xyxy; }')],
    ['such a varying, unread', 'ok', fragment(`varying vec2 at; ${WHITE}`)],
    ['such a varying, hidden by a local', 'ok', fragment('varying vec2 at; void main() { vec2 at = gl_FragCoord.xy; at.x++; gl_FragColor = at.xyxy; }')],
    ['such a varying, named as a local might be shortened', 'ok', fragment('varying float a, b, c, e, t, f, r, i, n, o; void main() { vec2 at = gl_FragCoord.xy; at.x++; gl_FragColor = at.xyxy; }')],
    ['a varying of two types', 'shader', pair(`varying vec3 at; void main() { at = position; ${PLACE} }`, 'varying vec2 at; void main() { gl_FragColor = at.xyxy; }')],
    ['a uniform of two types', 'shader', pair('uniform vec3 k; void main() { gl_Position = k.xyzz; }', 'uniform vec2 k; void main() { gl_FragColor = k.xyxy; }')],
    ['a uniform of two precisions', 'shader', pair('uniform float k; void main() { gl_Position = vec4(k); }', 'precision mediump float; uniform float k; void main() { gl_FragColor = vec4(k); }')],
    ['a uniform whose precision is made to agree', 'ok', pair('uniform float k; void main() { gl_Position = vec4(k); }', 'precision mediump float; uniform float j; uniform highp float k; void main() { gl_FragColor = vec4(k + j); }')],
    ['a lower precision in both shaders', 'ok', pair('precision mediump float; uniform float k; void main() { gl_Position = vec4(k); }', 'precision mediump float; uniform float k; void main() { gl_FragColor = vec4(k) + viewMatrix[0]; }')],
    ['a lower precision that comes after the uniform', 'ok', pair('uniform float k; void main() { gl_Position = vec4(k); }', 'uniform float k; precision mediump float; uniform float j; void main() { gl_FragColor = vec4(k + j); }')],
    ['a lower precision between two uniforms', 'ok', pair('uniform float j; precision mediump float; uniform float k; void main() { gl_Position = vec4(k + j); }', 'precision mediump float; uniform float k; void main() { gl_FragColor = vec4(k); }')],
    !isWebGl1 && ['a varying that is flat on one side', 'shader', pair(`flat out float at; void main() { at = 1.0; ${PLACE} }`, 'in float at; void main() { gl_FragColor = vec4(at); }')],

    ['a lower precision under GL_ES', 'shader', pair('uniform vec2 k; void main() { gl_Position = k.xyxy; }', '#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform vec2 j, k; void main() { gl_FragColor = vec4(k, j); }')],
    ['a lower precision that the preprocessor drops', 'ok', pair('uniform vec2 k; void main() { gl_Position = k.xyxy; }', '#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\nprecision mediump float;\n#endif\n// precision lowp float;\nuniform vec2 k; void main() { gl_FragColor = k.xyxy; }')],
    ['a raw int in both shaders', 'shader', raw('uniform int k; void main() { gl_FragColor = vec4(k); }', 'uniform int k; void main() { gl_Position = vec4(k); }')],
    ['a raw shader', 'ok', raw('precision mediump float; void main() { float a = 1.0; gl_FragColor = vec4(a); }')],
    ['a raw shader with no precision', 'shader', raw('void main() { float a = 1.0; gl_FragColor = vec4(a); }')],
    ["a raw shader that counts on three's uniforms", 'shader', raw(WHITE, `attribute vec3 position; void main() { ${PLACE} }`)],
    ['a raw shader with an extension of WebGL 1', inWebGl1('ok', 'shader'), raw('#extension GL_OES_standard_derivatives : enable\nvoid main() { gl_FragColor = vec4(dFdx(gl_FragCoord.x)); }')],

    ['a callback', 'ok', using(() => standard('gl_FragColor.rgb *= roughness;'))],
    ['a callback with a mistake', 'shader', using(() => standard('gl_FragColor.rgb *= rughness;'))],
    ['a callback on a class', 'shader', using(() => Object.setPrototypeOf(new THREE.MeshBasicMaterial(), hooked(Object.create(THREE.MeshBasicMaterial.prototype), 'onAClass;')))],
    ['a callback that needs a map', 'ok', using(() => standard('gl_FragColor *= texture2D(map, vec2(0.5));', { map: texture() }))],
    ['a callback that lacks its map', 'shader', using(() => standard('gl_FragColor += texture2D(map, vec2(0.5));'))],
    ['a callback that needs a light', 'ok', using(() => standard('gl_FragColor.rgb *= directionalLights[0].color;'))],
    ['a callback whose light goes out', 'shader', ({ mesh, sun, render }) => { mesh.material = standard('gl_FragColor.rgb += directionalLights[0].color;'); render(); sun.visible = false }],
    ['a callback that needs the environment', 'ok', using(({ scene, renderer }) => { scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new THREE.Scene()).texture; return standard('gl_FragColor.rgb *= envMapIntensity;') })],
    !isWebGl1 && ['a callback that needs a panorama', 'ok', using(({ scene }) => { scene.environment = Object.assign(new THREE.DataTexture(new Uint8Array(8192), 64, 32), { mapping: THREE.EquirectangularReflectionMapping, needsUpdate: true }); return standard('gl_FragColor.rgb += envMapIntensity;') })],
    ['a callback that needs fog', 'ok', using(({ scene }) => { scene.fog = new THREE.FogExp2(0); return standard('gl_FragColor.rgb *= fogDensity;') })],
    ['a callback that needs shadows', 'ok', using((stage) => { castShadow(stage); return standard('gl_FragColor *= vDirectionalShadowCoord[0];') })],
    ['a callback that needs clipping planes', 'ok', using(({ renderer }) => { renderer.localClippingEnabled = true; return standard('gl_FragColor *= clippingPlanes[0];', { clippingPlanes: [new THREE.Plane()] }) })],
    ['a callback on glass seen from both sides', 'ok', using(() => hooked(new THREE.MeshPhysicalMaterial({ transparent: true, side: THREE.DoubleSide, clearcoat: 1 }), 'gl_FragColor.a = 0.5;'))],
    revision >= 160 && ['a callback on a material with every layer', 'ok', using(() => hooked(new THREE.MeshPhysicalMaterial({ sheen: 1, iridescence: 1, anisotropy: 1, transmission: 1, clearcoat: 1, clearcoatNormalMap: texture(), normalMap: texture(), aoMap: texture() }), 'gl_FragColor.a = 0.25;'))],
    ['a callback that needs instances', 'ok', (stage) => replace(stage, new THREE.InstancedMesh(stage.mesh.geometry, hooked(new THREE.MeshLambertMaterial(), 'gl_Position += instanceMatrix[3];', 'vertexShader'), 2))],
    ['a callback that lacks instances', 'shader', using(() => hooked(new THREE.MeshLambertMaterial(), 'gl_Position -= instanceMatrix[3];', 'vertexShader'))],
    ['a callback that needs bones', 'ok', (stage) => { const material = Object.assign(hooked(new THREE.MeshPhongMaterial(), 'gl_Position += skinWeight;', 'vertexShader'), { skinning: true }); const { geometry } = stage.mesh; for (const name of ['skinIndex', 'skinWeight']) geometry.setAttribute(name, new THREE.BufferAttribute(new Float32Array(96), 4)); replace(stage, new THREE.SkinnedMesh(geometry, material)).bind(new THREE.Skeleton([new THREE.Bone()])) }],
    ['a callback that needs morphs', 'ok', ({ mesh }) => { mesh.geometry.morphAttributes.position = [mesh.geometry.attributes.position]; mesh.updateMorphTargets(); mesh.material = Object.assign(hooked(new THREE.MeshBasicMaterial(), 'gl_Position *= morphTargetInfluences[0];', 'vertexShader'), { morphTargets: true }) }],
    ['points', 'shader', (stage) => replace(stage, new THREE.Points(stage.mesh.geometry, shader(broken())))],
    ['a sprite', 'shader', (stage) => replace(stage, new THREE.Sprite(hooked(new THREE.SpriteMaterial(), 'onASprite;')))],
    ['one material of several', 'shader', ({ mesh }) => (mesh.material = [mesh.material, shader(broken())])],

    ['a changed chunk', 'ok', (stage) => withChunk('gl_FragColor.r = 0.5;', stage)],
    ['a changed chunk with a mistake', 'shader', (stage) => withChunk('gl_FragColor.r = 1;', stage)],
    ['an override', 'shader', ({ scene }) => (scene.overrideMaterial = shader(broken()))],
    ['what an override hides', 'ok', ({ scene, mesh }) => { mesh.material = shader(broken()); scene.overrideMaterial = new THREE.MeshNormalMaterial() }],
    ['a hidden object', 'ok', ({ mesh }) => Object.assign(mesh, { material: shader(broken()), visible: false })],
    ['a hidden material', 'ok', fragment(broken(), { visible: false })],
    ['another layer', 'ok', ({ mesh }) => { mesh.material = shader(broken()); mesh.layers.set(3) }],
    ['a depth material', 'shader', (stage) => { castShadow(stage); stage.mesh.customDepthMaterial = shader(broken()) }],
    ['a depth material with no shadows', 'ok', ({ mesh }) => (mesh.customDepthMaterial = shader(broken()))],
    revision >= 160 && ["a depth material that needs its object's map", 'ok', (stage) => { castShadow(stage); Object.assign(stage.mesh.material, { map: texture(), alphaTest: 0.5 }); stage.mesh.customDepthMaterial = hooked(new THREE.MeshDepthMaterial(), 'gl_FragColor.xy *= vMapUv;') }],
    ['a distance material', 'shader', (stage) => { castShadow(stage); stage.scene.add(Object.assign(new THREE.PointLight().translateY(3), { castShadow: true })); stage.mesh.customDistanceMaterial = hooked(new THREE.MeshDistanceMaterial(), 'inAShadow;') }],
    ['a distance material with no point light', 'ok', (stage) => { castShadow(stage); stage.mesh.customDistanceMaterial = shader(broken()) }],
    ['a define that breaks it later', 'shader', ({ mesh, render }) => { mesh.material = shader(`#ifdef HURT\nnonsense\n#endif\n${WHITE}`); render(); Object.assign(mesh.material, { defines: { HURT: 1 }, needsUpdate: true }) }],
    ['a change without needsUpdate', 'ok', ({ mesh, render }) => { mesh.material = shader(WHITE); render(); mesh.material.fragmentShader = broken() }],
    ['a change after dispose', 'shader', ({ mesh, render }) => { mesh.material = shader(WHITE); render(); mesh.material.dispose(); mesh.material.fragmentShader = broken() }],
    ['a material for one render', 'shader', ({ mesh, render }) => { const { material } = mesh; render(); mesh.material = shader(broken()); render(); mesh.material = material }],
    ['a shader that onBeforeRender completes', 'ok', ({ mesh }) => { mesh.material = shader('void main() { gl_FragColor = vec4(LATE); }'); mesh.onBeforeRender = () => (mesh.material.defines.LATE = 1) }],
    ['a shader that is written while it is behind the camera', 'ok', ({ mesh, render }) => { mesh.material = shader(WHITE); mesh.position.z = 20; render(); mesh.position.z = 0; mesh.material.fragmentShader = 'uniform vec2 v; void main() { gl_FragColor = v.xyxy; }'; mesh.material.uniforms = { v: { value: [1, 2] } } }],

    ['lights and their uniforms', 'ok', using((stage) => { castShadow(stage); return shader('#include <common>\n#include <lights_pars_begin>\nvoid main() { gl_FragColor = vec4(directionalLights[0].color + ambientLightColor, 1.0); }', { lights: true, uniforms: merge(THREE.UniformsLib.lights) }) })],
    ['lights without their uniforms', 'TypeError', fragment(WHITE, { lights: true })],
    ['fog and its uniforms', 'ok', using(({ scene }) => { scene.fog = new THREE.Fog(0); return shader(WHITE, { fog: true, uniforms: merge(THREE.UniformsLib.fog) }) })],
    ['fog without its uniforms', 'TypeError', using(({ scene }) => { scene.fog = new THREE.Fog(0); return shader(WHITE, { fog: true }) })],
    ['a float with no value', 'ok', uniform('float given', 'given', { value: undefined })],
    ['a float given bare', 'ok', uniform('float given', 'given', 1)],
    ['a uniform that is undefined', 'TypeError', uniform('float given', 'given', undefined)],
    ['a vector with no value', 'TypeError', uniform('vec3 given', 'given, 1.0', { value: null })],
    ['a vector with no value, unused', 'ok', uniform('vec3 given', '1.0', { value: null })],
    ['a vector with no value, in a function that is not called', 'ok', uniform('vec3 given; vec3 f() { return given; } uniform float b', 'b', { value: null })],
    ['a vector given bare', 'TypeError', uniform('vec3 given', 'given, 1.0', new THREE.Vector3())],
    ['a number for a colour', 'TypeError', uniform('vec3 given', 'given, 1.0', { value: 0xff0000 })],
    ['a colour', 'ok', uniform('vec3 given', 'given, 1.0', { value: new THREE.Color() })],
    ['a matrix with no value', 'TypeError', uniform('mat4 given', 'given[0]', { value: null })],
    ['a texture with no value', 'ok', uniform('sampler2D given', 'texture2D(given, vec2(0.5))', { value: null })],
    ['a path for a texture', 'TypeError', uniform('sampler2D given', 'texture2D(given, vec2(0.5))', { value: 'wall.png' })],
    ['too few vectors', 'TypeError', uniform('vec2 given[3]', 'given[0], given[2]', { value: [new THREE.Vector2()] })],
    ['vectors as numbers', 'ok', uniform('vec2 given[3]', 'given[0], given[2]', { value: new Float32Array(6) })],
    ['too few floats', 'ok', uniform('float given[3]', 'given[2]', { value: [1] })],
    ['a struct with no value', 'TypeError', uniform('struct Lamp { float power; } other; uniform Lamp given', 'given.power', { value: null })],
    ['a uniform that loses its value later', 'TypeError', (stage) => { uniform('vec2 given', 'given, given', { value: [0, 0] })(stage); stage.render(); stage.mesh.material.uniforms.given.value = undefined }],
    ['a vector with no value, behind the camera', 'ok', (stage) => { uniform('vec4 given', 'given', { value: null })(stage); stage.mesh.position.z = 20 }],

    ['no material', 'TypeError', ({ mesh, render }) => { render(); mesh.material = null }],
    ['no material, behind the camera', 'ok', ({ mesh }) => { mesh.material = null; mesh.position.z = 20 }],
    ['no geometry', 'TypeError', ({ mesh, render }) => { render(); mesh.geometry = undefined }],
    ['no skeleton', 'TypeError', (stage) => replace(stage, new THREE.SkinnedMesh(stage.mesh.geometry))],
    ['a path for a map', 'TypeError', ({ mesh }) => (mesh.material.map = 'wall.png')],
    ['a path for a map, given later', 'TypeError', ({ mesh, render }) => { render(); mesh.material.map = 'wall.png'; for (let i = 0; i < 120; i++) render() }],
    ['a colour for fog', 'TypeError', ({ scene }) => (scene.fog = new THREE.Color())],
    ["a point for a light's target", 'TypeError', ({ sun }) => (sun.target = new THREE.Vector3())],
    ['an array for an attribute', 'TypeError', ({ mesh }) => (mesh.geometry.attributes.heat = new Float32Array(24))],
    ['an attribute of doubles', revision >= 160 ? 'Error' : 'ok', ({ mesh }) => mesh.geometry.setAttribute('heat', new THREE.BufferAttribute(new Float64Array(24), 1))],
    ['an attribute that grows', revision >= 160 ? 'Error' : 'ok', ({ mesh, render }) => { for (let i = 0; i < 5; i++) render(); grow(mesh.geometry.attributes.normal) }],
    ['an attribute that grows before its first render', 'ok', ({ mesh }) => grow(mesh.geometry.attributes.normal)],
    ['an attribute that grows after dispose', 'ok', ({ mesh, render }) => { render(); mesh.geometry.dispose(); grow(mesh.geometry.attributes.normal) }],
    ['an attribute that is replaced by a longer one', 'ok', ({ mesh, render }) => { render(); mesh.geometry.setAttribute('normal', grow(mesh.geometry.attributes.normal.clone())) }],

    // Old versions keep this precision for every later material, so it comes last.
    ['a lower precision for all', 'ok', pair('uniform float k; void main() { gl_Position = vec4(k); }', 'uniform float k; void main() { gl_FragColor = vec4(k); }', { precision: 'mediump' })],
  ]
}
