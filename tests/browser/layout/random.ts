import seedrandom from 'seedrandom'

const SIZES = ['40px', '90px', '200px', '50%', '100%']

/** Declarations that games' pages use, with how often each is given. */
const CHOICES: [name: string, chance: number, values: string[]][] = [
  ['display', 0.6, ['flex', 'flex', 'grid', 'block', 'inline-block', 'inline-flex']],
  ['width', 0.4, SIZES],
  ['height', 0.4, SIZES],
  ['min-height', 0.1, ['30px', '120px']],
  ['min-width', 0.05, ['0', '120px']],
  ['max-width', 0.1, ['150px', '80%']],
  ['max-height', 0.05, ['100px', '80%']],
  ['padding', 0.3, ['4px', '8px 16px']],
  ['margin', 0.3, ['6px', '0 auto', 'auto', '12px 0']],
  ['border', 0.1, ['2px solid']],
  ['box-sizing', 0.3, ['border-box']],
  ['flex', 0.25, ['1', 'none', '1 1 auto', '0 1 100px']],
  ['flex-direction', 0.4, ['column', 'column', 'row-reverse']],
  ['flex-wrap', 0.1, ['wrap']],
  ['justify-content', 0.3, ['center', 'space-between', 'flex-end']],
  ['align-items', 0.3, ['center', 'flex-start', 'flex-end']],
  ['gap', 0.3, ['8px']],
  ['grid-template-columns', 0.6, ['1fr 1fr', '60px auto', 'repeat(3, 50px)']],
  ['position', 0.25, ['relative', 'absolute', 'absolute', 'fixed']],
  ['inset', 0.6, ['0', '10px auto auto 20px', 'auto 10% 10% auto', '50% auto auto 50%']],
  ['transform', 0.08, ['translate(-50%, -50%)', 'scale(0.8)']],
  ['z-index', 0.15, ['1', '5', '-1']],
  ['overflow', 0.12, ['hidden', 'auto']],
  ['pointer-events', 0.1, ['none', 'auto']],
]

/** Seeded styles and nested boxes, with no text. */
export function createRandomPages(seed) {
  const random = seedrandom(String(seed))
  const pick = (list) => list[Math.floor(random() * list.length)]
  const style = () =>
    CHOICES.flatMap(([name, chance, values]) => (random() < chance ? `${name}: ${pick(values)}` : [])).join('; ')
  function element(depth) {
    if (depth === 0 && random() < 0.3) return `<canvas width="60" height="30" style="${style()}"></canvas>`
    const children = depth === 0 ? [] : Array.from({ length: pick([1, 2, 3]) }, () => element(depth - pick([1, depth])))
    return `<div style="${style()}">${children.join('') || '<p style="margin: 0; width: 30px; height: 20px"></p>'}</div>`
  }
  return { random, pick, style, page: (depth = 3) => element(depth) }
}
