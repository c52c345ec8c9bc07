import type { Tab } from '../tab.ts'
import { refuseInAnimations } from './animations.ts'
import { refuseArguments } from './arguments.ts'
import { refuseInAudio } from './audio.ts'
import { refuseInCanvas } from './canvas.ts'
import { refuseInConstructors } from './constructors.ts'
import { refuseInControls } from './controls.ts'
import { convertArguments, mendMembers } from './conversions.ts'
import { createGuards } from './guards.ts'
import { refuseInNodes } from './nodes.ts'
import { limitStorage } from './storage.ts'

/** Makes the page's APIs throw where Chromium's do. tests/browser/refusals compares the two. */
export function installRefusals(tab: Tab): void {
  mendMembers(tab)
  const guards = createGuards(tab)
  const all = [refuseInNodes, refuseInControls, refuseInCanvas, refuseInAudio, refuseInAnimations, refuseInConstructors]
  for (const refuse of all) refuse(tab.window, guards)
  convertArguments(tab.window, guards)
  // The last guard to be added is the first to run.
  refuseArguments(tab.window, guards)
  limitStorage(tab)
}
