import { answerRoute, handlerFor } from '../../../page/loads/route-answer.ts'
import type { PageOptions } from '../../../page/options.ts'
import type { FileRequest, Refusal, Reply } from '../../../server/protocol.ts'

/** The definition's `routes`. They run in the page, where they share their variables with the beats. */
export class Routes {
  readonly #unanswered = new Set<FileRequest>()

  get awaited(): string | undefined {
    return this.#unanswered.values().next().value?.url
  }

  async answer(routes: PageOptions['routes'], asking: FileRequest): Promise<Reply | Refusal> {
    this.#unanswered.add(asking)
    try {
      return await answerRoute(handlerFor(routes, asking.url)!, asking)
    } finally {
      this.#unanswered.delete(asking)
    }
  }
}
