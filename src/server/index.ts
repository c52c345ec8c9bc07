export { startSiteHost, type HostOptions, type SiteHost } from './host.ts'
