import { cdnScriptsOf } from '../../server/cdn-scripts.ts'
import { isFile } from '../../server/files.ts'
import { installCommand, missingPackages } from '../../server/install-command.ts'

/** What the game asks of CDNs and the project lacks, as the arguments of an install command. */
export const cdnPackagesOf = (page: string, cwd: string): string[] =>
  isFile(page) ? missingPackages(cdnScriptsOf(page, cwd), cwd) : []

/** The command for all that, late loads included, unless it is in what has been `said`. */
export function installLines(page: string, cwd: string, said: string): string[] {
  const command = installCommand(cdnScriptsOf(page, cwd), cwd)
  if (!command || said.includes(command)) return []
  return [`The game asks CDNs for packages, or versions, that this project lacks. Run: ${command}`]
}
