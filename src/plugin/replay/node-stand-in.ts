import { finalFailure, type Failure } from '../../drivers/failure.ts'

/**
 * What a walkthrough gets in Chromium for one of Node's modules. It may be imported, since `content.detect` needs one and
 * runs in Node. Any call fails.
 */
export function nodeStandIn(module: string, onUse: (failure: Failure) => void): object {
  const name = module.startsWith('node:') ? module : `node:${module}`
  function member(path: string[]): object {
    function refuse(): never {
      const failure = finalFailure(
        'misuse',
        `The walkthrough imports ${name} and calls ${path.join('.') || 'it'}, but a replay runs it in Chromium, which has none of Node's modules.`,
        {
          subject: name,
          details: ['Import the data itself, as JSON or with ?raw, or leave that part to the main command.'],
        },
      )
      onUse(failure)
      throw failure
    }
    return new Proxy(refuse, {
      get(target, key) {
        if (typeof key !== 'string' || key === 'prototype') return Reflect.get(target, key)
        return key === 'then' ? undefined : member(key === 'default' ? path : [...path, key])
      },
    })
  }
  return member([])
}
