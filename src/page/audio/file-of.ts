/** How a sound's file is named in the log. One that was embedded or generated has none. */
export const fileOf = (url: URL | undefined): string | undefined =>
  url?.protocol.startsWith('http') ? url.pathname : undefined
