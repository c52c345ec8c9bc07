/** Every room, thing, item and line of dialogue goes by a number. The language files say what each is called. */

export const ROOM = { garden: 1, workshop: 2, dome: 3 }

export const HERO = 100

export const THING = {
  caretaker: 101,
  well: 102,
  magpie: 103,
  workshopDoor: 104,
  gardenDoor: 105,
  domeDoor: 106,
  stairs: 107,
  crank: 108,
  telescope: 109,
  workbench: 110,
}

export const ITEM = {
  sandwich: 201,
  almanac: 202,
  scarf: 203,
  coin: 204,
  string: 205,
  magnet: 206,
  lens: 207,
  tube: 208,
  eyepiece: 209,
  fishingLine: 210,
  key: 211,
}

export const OPTION = { key: 301, comet: 302, more: 303, back: 304, bye: 305 }
