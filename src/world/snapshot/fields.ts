// What a picture reads of three's objects, and a game may change as it runs. A field that an object lacks is passed over.

const COLOUR = ['r', 'g', 'b']
const VECTOR = ['x', 'y']
const ATTRIBUTE = ['version', 'array', 'count', 'data']

export const SCENE = ['background', 'environment', 'fog']
export const DRAWABLE = [
  ['geometry', 'material', 'renderOrder', 'center', 'morphTargetInfluences'],
  ['count', 'instanceMatrix', 'instanceColor'],
].flat()
export const LIGHT = ['color', 'groundColor', 'intensity', 'distance', 'decay', 'angle', 'penumbra', 'target']

/** By the name of the field that holds such an object, or an array of them. Any other object is held as it is. */
export const PARTS = new Map(
  Object.entries({
    material: [
      ['visible', 'colorWrite', 'transparent', 'opacity', 'alphaTest', 'blending', 'depthTest', 'depthWrite', 'side'],
      ['color', 'emissive', 'emissiveIntensity', 'map', 'vertexColors', 'wireframe', 'transmission'],
      ['size', 'rotation'],
    ].flat(),
    map: ['version', 'image', 'offset', 'repeat', 'center', 'rotation'],
    geometry: ['attributes', 'index', 'groups', 'drawRange'],
    attributes: ['position', 'color', 'uv'],
    drawRange: ['start', 'count'],
    fog: ['color', 'near', 'far', 'density'],
    morphTargetInfluences: [],
    // Both a material's colour and a geometry's attribute have this name.
    color: [...COLOUR, ...ATTRIBUTE],
    emissive: COLOUR,
    groundColor: COLOUR,
    background: COLOUR,
    offset: VECTOR,
    repeat: VECTOR,
    center: VECTOR,
    position: ATTRIBUTE,
    uv: ATTRIBUTE,
    index: ATTRIBUTE,
    instanceMatrix: ATTRIBUTE,
    instanceColor: ATTRIBUTE,
    data: ATTRIBUTE,
  }),
)
