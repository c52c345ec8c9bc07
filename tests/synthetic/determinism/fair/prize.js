export const worth = Math.random()
