import type { Bitmap } from './bitmap.ts'

// Capitals only, five dots square. A machine's own fonts would make sheets differ from one machine to the next.
const FONT = `
A     B     C     D     E     F     G     H     I     J     K     L     M     N     O     P     Q     R
.###. ####. .#### ####. ##### ##### .#### #...# .###. ....# #...# #.... #...# #...# .###. ####. .###. ####.
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.## ##..# #...# #...# #...# #...#
##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ###.. #.... #.#.# #.#.# #...# ####. #.#.# ####.
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...# #..## #...# #.... #..#. #..#.
#...# ####. .#### ####. ##### #.... .###. #...# .###. .###. #...# ##### #...# #...# .###. #.... .##.# #...#

S     T     U     V     W     X     Y     Z     0     1     2     3     4     5     6     7     8     9
.#### ##### #...# #...# #...# #...# #...# ##### .###. ..#.. ####. ####. #..#. ##### .###. ##### .###. .###.
#.... ..#.. #...# #...# #...# .#.#. .#.#. ...#. #..## .##.. ....# ....# #..#. #.... #.... ....# #...# #...#
.###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#.. #.#.# ..#.. .###. .###. ##### ####. ####. ...#. .###. .####
....# ..#.. #...# .#.#. ##.## .#.#. ..#.. .#... ##..# ..#.. #.... ....# ...#. ....# #...# ..#.. #...# ....#
####. ..#.. .###. ..#.. #...# #...# ..#.. ##### .###. .###. ##### ####. ...#. ####. .###. ..#.. .###. .###.

.     ,     :     ;     -     _     +     =     /     (     )     [     ]     <     >     !     ?     '
..... ..... ..... ..... ..... ..... ..#.. ..... ....# ...#. .#... .###. .###. ...#. .#... ..#.. .###. ..#..
..... ..... ..#.. ..#.. ..... ..... ..#.. ##### ...#. ..#.. ..#.. .#... ...#. ..#.. ..#.. ..#.. ....# ..#..
..... ..... ..... ..... .###. ..... ##### ..... ..#.. ..#.. ..#.. .#... ...#. .#... ...#. ..#.. ..##. .....
..... ..#.. ..#.. ..#.. ..... ..... ..#.. ##### .#... ..#.. ..#.. .#... ...#. ..#.. ..#.. ..... ..... .....
..#.. .#... ..... .#... ..... ##### ..#.. ..... #.... ...#. .#... .###. .###. ...#. .#... ..#.. ..#.. .....

"     #     %     &     *     @     |     ·     ×     …     □
.#.#. .#.#. ##..# .##.. #.#.# .###. ..#.. ..... ..... ..... #####
.#.#. ##### ##.#. #..#. .###. #.#.# ..#.. ..... .#.#. ..... #...#
..... .#.#. ..#.. .##.# ##### #.### ..#.. ..#.. ..#.. ..... #...#
..... ##### .#.## #..#. .###. #.... ..#.. ..... .#.#. ..... #...#
..... .#.#. #..## .##.# #.#.# .###. ..#.. ..... ..... #.#.# #####
`

export const GLYPH_SIZE = 5
const ADVANCE = GLYPH_SIZE + 1

const glyphs = new Map<string, string[]>([[' ', []]])
for (const band of FONT.trim().split('\n\n')) {
  const [names, ...rows] = band.split('\n')
  for (let at = 0; at < names.length; at += ADVANCE)
    glyphs.set(
      names[at],
      rows.map((row) => row.slice(at, at + GLYPH_SIZE)),
    )
}

/** Writes a line in white, smaller if need be, and cut short if even that does not fit in `width`. */
export function letter({ data, width: stride }: Bitmap, text: string, left: number, top: number, width: number): void {
  // Accents come off their letters, and are dropped.
  const characters = Array.from(text.normalize('NFD').replace(/\p{M}/gu, '').replace(/\s/g, ' ').toUpperCase())
  const dot = characters.length * ADVANCE * 2 <= width ? 2 : 1
  const room = Math.max(0, Math.floor(width / (ADVANCE * dot)))
  const shown = characters.length <= room ? characters : [...characters.slice(0, room - 1), '…'].slice(0, room)
  shown.forEach((character, place) => {
    const rows = glyphs.get(character) ?? glyphs.get('□')!
    for (let y = 0; y < rows.length * dot; y++) {
      for (let x = 0; x < GLYPH_SIZE * dot; x++) {
        const at = ((top + y) * stride + left + place * ADVANCE * dot + x) * 4
        if (rows[Math.floor(y / dot)][Math.floor(x / dot)] === '#') data.fill(255, at, at + 4)
      }
    }
  })
}
