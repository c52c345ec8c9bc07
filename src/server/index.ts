export { rememberEnv } from './dev-env.ts'
export { startSiteHost, type HostOptions, type SiteHost } from './host.ts'
