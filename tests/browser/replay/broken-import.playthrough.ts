import { readFileSync } from 'node:fs'
import { playthrough } from 'vitest-playthrough'

playthrough('reads', { page: 'yard.html' }, ({ beat }) => beat('a file', () => void readFileSync('yard.js')))
