/** Between them, these take both of the adventure's branches. */
export const SEEDS = [2, 6, 7]
