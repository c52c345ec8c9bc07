import { parseDisturbances, type AskedDisturbances } from '../../disturb/plans.ts'

/** The disturbances that the environment asks for. */
export function askedDisturbances(): AskedDisturbances {
  const { PLAYTHROUGH_DISTURB: list, PLAYTHROUGH_BEAT: beat } = process.env
  return { names: list ? parseDisturbances(list, 'PLAYTHROUGH_DISTURB') : [], beat: beat || undefined }
}
