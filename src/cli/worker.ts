import { connectToParent, rethrowMessage } from '../rpc/in-worker.ts'
import { describePage, type DescribeOptions } from './visit/description.ts'
import { draftPlaythrough } from './visit/draft.ts'

connectToParent()

export const describe = (options: DescribeOptions) => describePage(options).catch(rethrowMessage)

export const draft = (page: string) => draftPlaythrough(page).catch(rethrowMessage)
