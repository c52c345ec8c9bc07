import { join } from 'node:path'
import { REPO } from './vitest-run.ts'

/** As strict as a new Vite project's. */
export const tsconfigWith = (options = {}, include = ['**/*.ts', '**/*.mts']) =>
  JSON.stringify({
    compilerOptions: {
      target: 'es2023',
      module: 'esnext',
      moduleResolution: 'bundler',
      lib: ['es2023', 'esnext.disposable', 'dom', 'dom.iterable'],
      types: ['node'],
      strict: true,
      allowImportingTsExtensions: true,
      verbatimModuleSyntax: true,
      skipLibCheck: true,
      noEmit: true,
      ...options,
    },
    include,
  })

export const TSC = join(REPO, 'node_modules/typescript/bin/tsc')

/** What the compiler says of a project that `makeProject` made. */
export async function typeErrorsOf(project): Promise<string> {
  const { code, output } = await project.run(process.execPath, [TSC, '--pretty', 'false'])
  return code === 0 ? '' : output || `tsc ended with ${code}`
}
