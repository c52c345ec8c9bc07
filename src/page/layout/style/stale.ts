// The flags of `Style.stale`, each for something that is out of date.

/** Its values, though the same rules match it. */
export const VALUES = 1
/** Which rules match it. */
export const MATCH = 2
/** Which rules match it and everything inside it. */
export const SUBTREE = 4
/** Which rules match each of its children, since their order has changed. */
export const ORDER = 8
/** Its list of children, or their text. */
export const CHILDREN = 16
/** Its natural size. */
export const SHAPE = 32
/** Something that it inherits and that bears on layout. */
export const INHERITED = 64
/** A custom property that it inherits. */
export const VARIABLES = 128
/** Something in a descendant. */
export const BELOW = 256

export const RESTYLE = VALUES | MATCH | SUBTREE | INHERITED | VARIABLES
