import type { NodeImport } from '../../browser/protocol.ts'
import { finalFailure, type Failure } from '../../drivers/failure.ts'

function refusal(what: string, module: string): Failure {
  return finalFailure('misuse', `${what}, but a replay runs it in Chromium, which has none of Node's modules.`, {
    subject: module,
    details: ['Import the data itself, as JSON or with ?raw, or leave this playthrough to the main command.'],
  })
}

export const importsFromNode = ({ module, file }: NodeImport): Failure => refusal(`${file} imports ${module}`, module)

/**
 * What a walkthrough gets in Chromium for one of Node's modules, and any call of which fails. A file with a
 * `content.detect` may import one, since that runs in Node.
 */
export function nodeStandIn(module: string, onUse: (failure: Failure) => void): object {
  function member(path: string[]): object {
    function refuse(): never {
      const failure = refusal(`The walkthrough imports ${module} and calls ${path.join('.') || 'it'}`, module)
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
