import { toFailure } from '../drivers/failure.ts'
import { draftPlaythrough } from './visit/draft.ts'
import { surveyGame } from './visit/survey.ts'

const ERRANDS = { draft: draftPlaythrough, survey: surveyGame }

export type Errands = typeof ERRANDS
export type Answer = { value: unknown } | { error: string }

process.on('disconnect', () => process.exit(1))
process.on('message', async ({ name, task }: { name: keyof Errands; task: never }) => {
  const answer: Answer = await ERRANDS[name](task).then(
    (value) => ({ value }),
    (error: unknown) => ({ error: toFailure(error).message }),
  )
  process.send!(answer)
})
