import { decodeText } from '../../server/text.ts'
import { endingOf } from './file-kinds.ts'

// three's loaders tell only the game's error callback of a file that they cannot read, so it is looked at here.

const LFS_POINTER = 'version https://git-lfs.github.com/spec/'
const HEAD_LENGTH = 64
const GLB_LENGTH_AT = 8
const GLB_JSON_LENGTH_AT = 12
const GLB_JSON_AT = 20

/** How the files of a format begin, by their ending. */
const SIGNATURES = new Map([
  ['drc', 'DRACO'],
  ['exr', 'v/1'],
  ['hdr', '#?'],
  ['ktx2', '«KTX 20»'],
  ['dds', 'DDS '],
  ['vox', 'VOX '],
  ['ply', 'ply'],
  ['wasm', '\0asm'],
])
const NEVER_EMPTY = /^(png|jpe?g|webp|avif|gif|mp3|ogg|wav|m4a|bin|stl|dae)$/

const bufferOf = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
const headOf = (bytes: Uint8Array) => bufferOf(bytes).toString('latin1', 0, HEAD_LENGTH)

/** A checkout without Git LFS has a few lines of text in place of each large file. */
export function whyPointer(bytes: Uint8Array): string | undefined {
  return headOf(bytes).startsWith(LFS_POINTER) ? 'it is a Git LFS pointer, not the file. Run: git lfs pull' : undefined
}

/** Why the file cannot be what its name or its first bytes say that it is. */
export function whyDamaged(url: string, bytes: Uint8Array): string | undefined {
  const [ending, head] = [endingOf(url), headOf(bytes)]
  if (head.startsWith('glTF')) return whyNotGlb(bufferOf(bytes))
  if (/^(glb|gltf|vrm)$/.test(ending)) return isJson(bytes) ? undefined : 'it is not a glTF file'
  if (ending === 'fbx') {
    const isFbx = head.startsWith('Kaydara FBX Binary') || bufferOf(bytes).includes('FBXVersion')
    return isFbx ? undefined : 'it is not an FBX file'
  }
  if (!head.startsWith(SIGNATURES.get(ending) ?? '')) return `it does not begin as a .${ending} file does`
  return bytes.length === 0 && NEVER_EMPTY.test(ending) ? 'the file is empty' : undefined
}

/** https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html#binary-gltf-layout */
function whyNotGlb(file: Buffer): string | undefined {
  if (file.length < GLB_JSON_AT || file.length < file.readUInt32LE(GLB_LENGTH_AT)) return 'the file is cut short'
  const json = file.subarray(GLB_JSON_AT, GLB_JSON_AT + file.readUInt32LE(GLB_JSON_LENGTH_AT))
  return isJson(json) ? undefined : 'it is not a glTF file'
}

export function isJson(bytes: Uint8Array): boolean {
  try {
    JSON.parse(decodeText(bytes))
    return true
  } catch {
    return false
  }
}
