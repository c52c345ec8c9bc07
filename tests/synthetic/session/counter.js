export const counter = { boots: 0 }
