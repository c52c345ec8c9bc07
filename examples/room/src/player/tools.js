/**
 * The tools, in the order of the keys 1 to 0. Times are in seconds: a tool answers once `draw` has passed, a use lasts
 * `seconds`, and it lands `impact` in. A tool with no `trial` works doors and buttons.
 */
export const TOOLS = [
  { id: 'hand', draw: 0.15, seconds: 0.25, impact: 0, reach: 2.6 },
  { id: 'fists', draw: 0.2, seconds: 0.45, impact: 0.2, reach: 2, trial: 'punch', force: 4 },
  { id: 'knife', draw: 0.3, seconds: 0.4, impact: 0.15, reach: 2, trial: 'stab', force: 2 },
  { id: 'hammer', draw: 0.5, seconds: 0.8, impact: 0.4, reach: 2.2, trial: 'punch', force: 14 },
  { id: 'pistol', draw: 0.4, seconds: 0.25, impact: 0, reach: 30, trial: 'shot', force: 5 },
  { id: 'rifle', draw: 0.7, seconds: 0.12, impact: 0, reach: 30, trial: 'shot', force: 8, automatic: true },
  { id: 'shotgun', draw: 0.7, seconds: 0.9, impact: 0, reach: 7, trial: 'shot', force: 30 },
  { id: 'blowtorch', draw: 0.6, seconds: 0.3, impact: 0.1, reach: 2.4, trial: 'fire', automatic: true },
  { id: 'grenade', draw: 0.4 },
  { id: 'key', draw: 0.3, seconds: 0.4, impact: 0.2, reach: 2.6 },
]

export const KICK = { seconds: 0.6, impact: 0.25, reach: 2.3, trial: 'kick', force: 12 }
