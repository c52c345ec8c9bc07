// Values come from any version of three, and from a game's own uniforms, so they are untyped here.
import { valuesOf } from '../attributes.ts'
import type { Buffers } from '../geometry.ts'
import { materialFields, materialKinds, textureFields } from './fields.ts'
import type { Fields } from './fields.ts'
import { digestOfNumbers, digestOfText, formatNumbers, rounded } from './numbers.ts'
import { unicodeEscape } from '../../text/unicode-escape.ts'

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/gi

/** A name in quotes, or nothing. Games and loaders sometimes make names of UUIDs. */
export function quoted(name: unknown): string {
  const text = typeof name === 'number' ? String(name) : name
  if (typeof text !== 'string' || text === '') return ''
  // JSON leaves the C1 controls and the Unicode line breaks as they are.
  return JSON.stringify(text.replace(UUID, '<uuid>')).replace(/[\u007f-\u009f\u2028\u2029]/g, unicodeEscape)
}

export function words(...all: (string | false | undefined | null)[]): string {
  return all.filter(Boolean).join(' ')
}

export function kindOf(value: any, kinds: string[], otherwise: string): string {
  return kinds.find((kind) => value[`is${kind}`]) ?? otherwise
}

/** Puts values into words. Geometries, materials and textures are shared, so each is done once. */
export class Wording {
  readonly #done = new Map<object, string>()

  fields(owner: any, fields: Fields): string {
    const written: string[] = []
    for (const name in fields) {
      const value = owner[name]
      const usual = fields[name]
      // Old versions have 0 where new ones have false.
      if (value === undefined || value === null || value === usual || (usual === false && !value)) continue
      const text = this.#value(usual === false ? true : value)
      if (text && text !== this.#value(usual)) written.push(text === 'true' ? name : `${name} ${text}`)
    }
    return written.join(' ')
  }

  geometry(buffers: Buffers): string {
    return this.#once(buffers, () => {
      const { attributes, morphAttributes, index, groups, drawRange } = buffers
      const lists = [
        ...Object.entries(attributes).map(([name, attribute]) => ({ name, list: attribute ? [attribute] : [] })),
        ...Object.entries(morphAttributes).map(([name, list = []]) => ({ name: `morph ${name}`, list })),
        { name: 'index', list: index ? [index] : [] },
      ]
      const lines = lists.flatMap(({ name, list }) =>
        list.map((attribute, i) => `${name} ${i} ${attribute.itemSize} ${digestOfNumbers(valuesOf(attribute))}`),
      )
      lines.push(
        `groups ${digestOfNumbers(groups.flatMap((group) => [group.start, group.count, group.materialIndex ?? 0]))}`,
      )
      if (buffers.morphTargetsRelative) lines.push('relative')
      return words(
        `geometry ${attributes.position?.count ?? 0} vertices #${digestOfText(lines.toSorted().join('\n'))}`,
        (drawRange.start !== 0 || drawRange.count !== Infinity) &&
          `range ${formatNumbers([drawRange.start, drawRange.count])}`,
        this.fields(buffers, { instanceCount: Infinity }),
      )
    })
  }

  material(material: any): string {
    if (!material) return '[]'
    return this.#once(material, () => {
      const uniforms = Object.keys(material.uniforms ?? {}).toSorted()
      return `[${words(
        kindOf(material, materialKinds, 'Material'),
        quoted(material.name),
        this.fields(material, materialFields),
        // A checkout may have either kind of line end.
        material.isShaderMaterial &&
          `shader #${digestOfText(`${material.vertexShader}\n${material.fragmentShader}`.replaceAll('\r', ''))}`,
        ...uniforms.map((name) => words(quoted(name), this.#value(material.uniforms[name]?.value))),
      )}]`
    })
  }

  #texture(texture: any): string {
    return this.#once(texture, () => {
      const images = [texture.image].flat().filter(Boolean)
      return `[${words('Texture', quoted(texture.name), ...images.map(imageInWords), this.fields(texture, textureFields))}]`
    })
  }

  #value(value: any, depth = 0): string {
    if (typeof value === 'number') return String(rounded(value))
    if (typeof value === 'boolean') return String(value)
    if (!value || typeof value !== 'object' || depth > 3) return ''
    if (value.isTexture) return this.#texture(value)
    if (value.isColor) return formatNumbers([value.r, value.g, value.b])
    if (typeof value.x === 'number')
      return formatNumbers([value.x, value.y, value.z, value.w].filter((each) => each !== undefined))
    if (typeof value.mask === 'number') return String(value.mask)
    if (value.elements) return formatNumbers(value.elements)
    if (ArrayBuffer.isView(value)) return `#${digestOfNumbers(value as Float32Array)}`
    const members = Array.isArray(value)
      ? value
      : value.uuid
        ? []
        : Object.keys(value)
            .toSorted()
            .map((key) => value[key])
    return `(${members.map((member) => this.#value(member, depth + 1)).join(', ')})`
  }

  #once(key: object, describe: () => string): string {
    let text = this.#done.get(key)
    if (text === undefined) this.#done.set(key, (text = describe()))
    return text
  }
}

/** A file counts by its last name alone: the rest of its URL depends on the machine. A canvas counts by its size. */
function imageInWords(image: any): string {
  const size = image.width > 0 && `${image.width}x${image.height}`
  const source = typeof image.src === 'string' ? image.src : ''
  if (source.startsWith('data:')) return words(size, `#${digestOfText(source)}`)
  if (source) return words(size, !source.startsWith('blob:') && quoted(source.split(/[?#]/)[0].split('/').at(-1)))
  return words(size, ArrayBuffer.isView(image.data) && `#${digestOfNumbers(image.data)}`)
}
