import { basename } from 'node:path'

/** Tests, and the snapshots that they keep. */
export const isTestFile = (file: string): boolean =>
  /\.(test|spec|test-d|bench|playthrough)\.[cm]?[jt]sx?(\.snap)?$/.test(file)

export const isTestFolder = (name: string): boolean => /^(tests?|__tests__|__mocks__|e2e|playthroughs)$/.test(name)

export const isScript = (file: string): boolean => /\.[cm]?[jt]sx?$/.test(file)

/** What every repository has for its readers. */
export const isReadme = (file: string): boolean =>
  /^(readme|changelog|contributing|licen[cs]e|notice|authors)(\.(md|txt|rst))?$/i.test(basename(file))

/** Documentation as a rule, though a game may keep its story in it. */
export const isProse = (file: string): boolean => /\.(md|markdown|rst|adoc)$/i.test(file)

/** A file or folder of Git's, an editor's, a linter's or CI's, or one that Vitest writes. */
export const isToolName = (name: string): boolean =>
  /^\.(git(hub|lab-ci\.yml|ignore|attributes)?|circleci|husky|vscode|idea|editorconfig|DS_Store)$/.test(name) ||
  /^\.(prettier|eslint|oxlint|oxfmt|vitest)/.test(name)

export const isLockFile = (name: string): boolean => /[.-]lock(\.json|\.yaml)?$/.test(name)
