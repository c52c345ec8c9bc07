import { join } from 'node:path'
import { isFile } from './files.ts'
import { folderOf, foldersFrom, isPackageName } from './manifests.ts'
import { aliasFor, matchingCopy, satisfies, type Wanted } from './versions.ts'

const NPM = 'npm install --save-dev'
const INSTALLERS = { 'pnpm-lock.yaml': 'pnpm add -D', 'yarn.lock': 'yarn add -D', 'bun.lock': 'bun add -d' }

/** The start of the install command of the project's package manager, unless that is npm. */
export function otherInstallerOf(dir: string): string | undefined {
  const hasLock = ([lockfile]: string[]) => foldersFrom(dir).some((folder) => isFile(join(folder, lockfile)))
  return Object.entries(INSTALLERS).find(hasLock)?.[1]
}

/** The command's arguments. A version goes in under an alias wherever it would otherwise replace another. */
export function missingPackages(wanted: Wanted[], from: string): string[] {
  // The text is the page's, and the command goes to a shell.
  const plain = wanted
    .filter(({ name }) => isPackageName(name))
    .map(({ name, version }) => ({ name, version: /^[\^~]?v?\d[\w.-]*$/.test(version ?? '') ? version : undefined }))
  const isMetBy = (one: Wanted, other: Wanted) =>
    other.name === one.name && satisfies(other.version?.replace(/^[\^~]?v?/, '') ?? '', one.version)

  const chosen: Wanted[] = []
  const exactFirst = plain.toSorted((a, b) => precisionOf(b) - precisionOf(a))
  for (const one of exactFirst) {
    if (!matchingCopy(one, from) && !chosen.some((other) => isMetBy(one, other))) chosen.push(one)
  }
  const inOrder = plain.filter((one) => chosen.includes(one))
  return inOrder.map((one) => {
    const { name, version } = one
    if (!version) return name
    // The player does its own sums with `three`, so the page's never takes that name.
    const isTaken = name === 'three' || folderOf(name, from) || inOrder.find((other) => other.name === name) !== one
    return `${isTaken ? `${aliasFor(one)}@npm:` : ''}${name}@${version}`
  })
}

const precisionOf = ({ version }: Wanted) =>
  version ? version.split('.').length - Number(/^[\^~]/.test(version)) / 2 : 0

/** The one command that installs whatever of this is missing. */
export function installCommand(wanted: Wanted[], from: string): string | undefined {
  const packages = missingPackages(wanted, from)
  if (packages.length === 0) return undefined
  // A library of an older three's day names that three as its peer, and npm would refuse it beside the project's.
  const isForced =
    packages.some((one) => one.includes('@npm:three@')) && packages.some((one) => !/(^|:)three@/.test(one))
  return [otherInstallerOf(from) ?? (isForced ? `${NPM} --force` : NPM), ...packages].join(' ')
}
