// The graphics card that a page finds: an ordinary desktop one, the same on every machine.

/** Extensions by name, with their members in the form of members.ts. */
const IN_BOTH = {
  EXT_color_buffer_half_float: 'RGBA16F_EXT=0x881a RGB16F_EXT=0x881b',
  EXT_float_blend: '',
  EXT_texture_compression_bptc: 'COMPRESSED_RGBA_BPTC_UNORM_EXT=0x8e8c COMPRESSED_SRGB_ALPHA_BPTC_UNORM_EXT=0x8e8d',
  EXT_texture_filter_anisotropic: 'TEXTURE_MAX_ANISOTROPY_EXT=0x84fe MAX_TEXTURE_MAX_ANISOTROPY_EXT=0x84ff',
  OES_texture_float_linear: '',
  WEBGL_compressed_texture_s3tc: `COMPRESSED_RGB_S3TC_DXT1_EXT=0x83f0 COMPRESSED_RGBA_S3TC_DXT1_EXT=0x83f1
    COMPRESSED_RGBA_S3TC_DXT3_EXT=0x83f2 COMPRESSED_RGBA_S3TC_DXT5_EXT=0x83f3`,
  WEBGL_compressed_texture_s3tc_srgb: `COMPRESSED_SRGB_S3TC_DXT1_EXT=0x8c4c COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT=0x8c4d
    COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT=0x8c4e COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT=0x8c4f`,
  WEBGL_debug_renderer_info: 'UNMASKED_VENDOR_WEBGL=0x9245 UNMASKED_RENDERER_WEBGL=0x9246',
  WEBGL_lose_context: '',
  WEBGL_multi_draw: 'multiDrawArraysWEBGL multiDrawElementsWEBGL',
}

export const EXTENSIONS: Record<1 | 2, Record<string, string>> = {
  1: {
    ...IN_BOTH,
    ANGLE_instanced_arrays: 'drawArraysInstancedANGLE drawElementsInstancedANGLE vertexAttribDivisorANGLE',
    EXT_blend_minmax: 'MIN_EXT=0x8007 MAX_EXT=0x8008',
    EXT_frag_depth: '',
    EXT_shader_texture_lod: '',
    EXT_sRGB: 'SRGB_EXT=0x8c40 SRGB_ALPHA_EXT=0x8c42',
    OES_element_index_uint: '',
    OES_standard_derivatives: '',
    OES_texture_float: '',
    OES_texture_half_float: 'HALF_FLOAT_OES=0x8d61',
    OES_texture_half_float_linear: '',
    OES_vertex_array_object: 'createVertexArrayOES bindVertexArrayOES deleteVertexArrayOES',
    WEBGL_color_buffer_float: 'RGBA32F_EXT=0x8814',
    WEBGL_depth_texture: 'UNSIGNED_INT_24_8_WEBGL=0x84fa',
    WEBGL_draw_buffers: 'MAX_DRAW_BUFFERS_WEBGL=0x8824 drawBuffersWEBGL',
  },
  2: { ...IN_BOTH, EXT_color_buffer_float: '' },
}

/** What `getParameter` gives, by the name of the constant. */
export const PARAMETERS: Record<string, unknown> = {
  VENDOR: 'WebKit',
  RENDERER: 'WebKit WebGL',
  UNMASKED_VENDOR_WEBGL: 'vitest-playthrough',
  UNMASKED_RENDERER_WEBGL: 'vitest-playthrough',
  ALIASED_LINE_WIDTH_RANGE: [1, 1],
  ALIASED_POINT_SIZE_RANGE: [1, 1023],
  RED_BITS: 8,
  GREEN_BITS: 8,
  BLUE_BITS: 8,
  ALPHA_BITS: 8,
  DEPTH_BITS: 24,
  STENCIL_BITS: 0,
  SAMPLES: 4,
  PACK_ALIGNMENT: 4,
  UNPACK_ALIGNMENT: 4,
  IMPLEMENTATION_COLOR_READ_FORMAT: 0x1908,
  IMPLEMENTATION_COLOR_READ_TYPE: 0x1401,
  UNIFORM_BUFFER_OFFSET_ALIGNMENT: 256,
  MAX_3D_TEXTURE_SIZE: 2048,
  MAX_ARRAY_TEXTURE_LAYERS: 2048,
  MAX_COLOR_ATTACHMENTS: 8,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: 64,
  MAX_CUBE_MAP_TEXTURE_SIZE: 16384,
  MAX_DRAW_BUFFERS: 8,
  MAX_FRAGMENT_UNIFORM_VECTORS: 4096,
  MAX_RENDERBUFFER_SIZE: 8192,
  MAX_SAMPLES: 4,
  MAX_TEXTURE_IMAGE_UNITS: 32,
  MAX_TEXTURE_MAX_ANISOTROPY_EXT: 16,
  MAX_TEXTURE_SIZE: 8192,
  MAX_UNIFORM_BLOCK_SIZE: 65536,
  MAX_UNIFORM_BUFFER_BINDINGS: 72,
  MAX_VARYING_VECTORS: 31,
  MAX_VERTEX_ATTRIBS: 16,
  MAX_VERTEX_TEXTURE_IMAGE_UNITS: 32,
  MAX_VERTEX_UNIFORM_VECTORS: 4096,
  MAX_VIEWPORT_DIMS: [8192, 8192],
}

export const DEFAULT_ATTRIBUTES = {
  alpha: true,
  antialias: true,
  depth: true,
  desynchronized: false,
  failIfMajorPerformanceCaveat: false,
  powerPreference: 'default',
  premultipliedAlpha: true,
  preserveDrawingBuffer: false,
  stencil: false,
  xrCompatible: false,
}
