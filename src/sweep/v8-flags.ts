/**
 * For a worker that plays run after run. A game's own code lives for one run, so optimising it as soon as V8 would is mostly
 * wasted. Later versions of V8 have a cheap optimiser for such code, and lack the flag.
 */
export const SWEEP_FLAGS: string[] = [
  ...(process.versions.v8.startsWith('11.3.') ? ['--interrupt-budget=270000'] : []),
  // A boot makes some megabytes that last for one run, and would otherwise be copied to the old generation.
  '--min-semi-space-size=16',
]
