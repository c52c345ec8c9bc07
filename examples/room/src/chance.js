export const between = (low, high) => low + Math.random() * (high - low)

export const oneOf = (choices) => choices[Math.floor(Math.random() * choices.length)]
