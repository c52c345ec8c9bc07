import { azerty } from './azerty.ts'
import { blur } from './blur.ts'
import { contextLoss } from './context-loss.ts'
import type { Condition, Disturbance, Strike } from './disturbance.ts'
import { hidden } from './hidden.ts'
import type { TIMED } from './plans.ts'
import { resize } from './resize.ts'
import { retina } from './retina.ts'
import { slowLoads } from './slow-loads.ts'
import { stall } from './stall.ts'

export const DISTURBANCES: { [Name in Disturbance]: Name extends (typeof TIMED)[number] ? Strike : Condition } = {
  blur,
  hidden,
  stall,
  resize,
  'context-loss': contextLoss,
  retina,
  azerty,
  'slow-loads': slowLoads,
}
