import { defineInterface } from '../realm/interface.ts'

/** Each class of object that a context hands out, and the method that makes one. */
const MAKERS = {
  WebGLBuffer: 'createBuffer',
  WebGLFramebuffer: 'createFramebuffer',
  WebGLProgram: 'createProgram',
  WebGLQuery: 'createQuery',
  WebGLRenderbuffer: 'createRenderbuffer',
  WebGLSampler: 'createSampler',
  WebGLShader: 'createShader',
  WebGLShaderPrecisionFormat: 'getShaderPrecisionFormat',
  WebGLSync: 'fenceSync',
  WebGLTexture: 'createTexture',
  WebGLTransformFeedback: 'createTransformFeedback',
  WebGLUniformLocation: 'getUniformLocation',
  WebGLVertexArrayObject: 'createVertexArray',
  WebGLActiveInfo: undefined,
}

export const GL_OBJECTS = Object.keys(MAKERS)

/** Defines WebGL's classes for one page, and has the contexts hand out instances of them. */
export function defineGlObjects(contexts: { prototype: any }[]): Record<string, Function> {
  const classes: Record<string, Function> = {}
  for (const [name, maker] of Object.entries(MAKERS)) {
    const { prototype } = (classes[name] = defineInterface(name))
    for (const context of contexts) {
      const make = maker && context.prototype[maker]
      if (make)
        context.prototype[maker] = (...args: unknown[]) => Object.assign(Object.create(prototype), make(...args))
    }
  }
  return classes
}
