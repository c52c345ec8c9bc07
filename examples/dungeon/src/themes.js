export const STATES = ['new', 'worn']

const everywhere = { dark: '#16130f', flame: '#ffc866', glass: '#7fb6d9', moss: '#4d6b32' }

/** `painted` kinds have no model in the theme yet, only a flat face. `omitted` kinds have not even that. */
export const THEMES = {
  keep: {
    colours: {
      ...everywhere,
      stone: '#8f8d88',
      floor: '#6e6a63',
      trim: '#b9b5aa',
      wood: '#74492a',
      metal: '#59606a',
      cloth: '#a32a2a',
    },
  },
  crypt: {
    colours: {
      ...everywhere,
      stone: '#5f5a72',
      floor: '#454152',
      trim: '#c9c3b0',
      wood: '#463329',
      metal: '#7d7a58',
      cloth: '#5b2c83',
    },
    painted: ['window'],
  },
  temple: {
    colours: {
      ...everywhere,
      stone: '#d2b783',
      floor: '#a9763f',
      trim: '#f0e6cd',
      wood: '#8a4a22',
      metal: '#d6a32a',
      cloth: '#1f7f8c',
    },
  },
  mine: {
    colours: {
      ...everywhere,
      stone: '#7a5a3e',
      floor: '#54402e',
      trim: '#9a7b58',
      wood: '#b98c4d',
      metal: '#4a4a4d',
      cloth: '#c2631c',
    },
    painted: ['bookcase', 'fountain', 'statue'],
  },
  sewer: {
    colours: {
      ...everywhere,
      stone: '#56705f',
      floor: '#3b4c44',
      trim: '#8a9c84',
      wood: '#51432c',
      metal: '#96552f',
      cloth: '#a8a53a',
    },
    painted: ['banner', 'shield'],
    omitted: ['fireplace'],
  },
}
