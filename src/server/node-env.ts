/** The global that stands for `process.env.NODE_ENV` in a page's scripts. It is as long, so no column moves. */
export const NODE_ENV = '__PLAYTHROUGH_MODE__'

/** A name, unlike a quoted value, does no harm where the text turns out to be inside a string. */
export const withNodeEnv = (code: string): string => code.replace(/(?<![\w$.])process\.env\.NODE_ENV\b/g, NODE_ENV)

/** Then Vite makes it a global of that very name. */
export const definesNodeEnv = ({ define = {} }: { define?: object }): boolean => 'process.env.NODE_ENV' in define
