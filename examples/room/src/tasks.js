import { emit, onEvery } from './events.js'

/** Each task, and the event that completes it. */
const GOALS = { drink: 'drink', fire: 'extinguish', bell: 'ring', panels: 'panels_cleared', key: 'pocket' }

export const TASKS = Object.keys(GOALS)
export const progress = { done: new Set(), seconds: 0, won: false }
export const allTasksDone = () => progress.done.size === TASKS.length

export function resetTasks() {
  Object.assign(progress, { done: new Set(), seconds: 0, won: false })
}

export function updateTasks(dt) {
  progress.seconds += dt
}

export function win() {
  progress.won = true
  emit('win', { data: { seconds: progress.seconds } })
}

onEvery(({ type }) => {
  const task = TASKS.find((name) => GOALS[name] === type)
  if (!task || progress.done.has(task)) return
  progress.done.add(task)
  if (allTasksDone()) emit('unbolt', { objectId: 'door' })
})
