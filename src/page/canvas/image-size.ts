import { imageMeta } from 'image-meta'

interface Size {
  width: number
  height: number
}

export const NOT_AN_IMAGE = 'it is not an image that a browser can show'

const FORMATS = /^(png|jpg|gif|webp|avif|bmp|ico|cur)$/
/** The EXIF orientations from this one on lie on their side. */
const FIRST_TURNED = 5
const PIXELS_PER: Record<string, number> = { '': 1, px: 1, pt: 4 / 3, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, em: 16 }

/** What an SVG does not state follows from its `viewBox`, fitted into the 300 by 150 of any replaced element. */
function sizeOfSvg(tag: string): Size {
  const attribute = (name: string) => new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`).exec(tag)?.[1].trim() ?? ''
  const [width, height] = ['width', 'height'].map((name) => {
    const [, number, unit] = /^([\d.]+)(.*)$/.exec(attribute(name)) ?? []
    return Number(number) * PIXELS_PER[unit]
  })
  const [, , across, down] = attribute('viewBox').split(/[\s,]+/)
  const ratio = Number(across) / Number(down)
  const wide = width || height * ratio || Math.min(300, 150 * ratio) || 300
  return { width: Math.round(wide), height: Math.round(height || wide / ratio || 150) }
}

/** Undefined when the file is of no format that a browser shows. */
export function sizeOf(bytes: Uint8Array): Size | undefined {
  const text = Buffer.from(bytes.subarray(0, 8192)).toString().trimStart()
  if (text.startsWith('<')) {
    const tag = /<(?:svg|html)(\s[^>]*)?>/i.exec(text)?.[0]
    return tag?.startsWith('<svg') ? sizeOfSvg(tag) : undefined
  }
  try {
    const { type = '', width, height, orientation = 1 } = imageMeta(bytes)
    if (!FORMATS.test(type) || !width || !height) return undefined
    return orientation >= FIRST_TURNED ? { width: height, height: width } : { width, height }
  } catch {
    return undefined
  }
}
