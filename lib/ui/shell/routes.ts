import browser from 'webextension-polyfill'
import type { SafeRef } from '../../safe/state'

/** The app host's routes. People bookmark them, so none may change. */
export const routes = {
  home: '/',
  addSafe: '/add',
  createSafe: '/create',
  open: '/open',
  replaceKey: '/replace-key',
  proveKey: '/prove-key',
  teamFile: '/team-file',
  signAll: '/sign',
  addressBook: '/address-book',
  deviceCall: '/device',
  connectDevice: (kind: string): string => `/devices/${kind}`,
  safe: ({ chainId, safe }: SafeRef, page = 'assets'): string => `/safes/${chainId}/${safe}/${page}`,
  app: (ref: SafeRef, url: string): string => routes.safe(ref, `apps/${encodeURIComponent(url)}`),
  limitPayment: (payment: SafeRef & { id: string }): string => routes.safe(payment, `limits/${payment.id}`),
  plan: (id: string): string => `/plans/${id}`,
  proposal: (id: string): string => `/proposals/${id}`,
  request: (id: string): string => `/requests/${encodeURIComponent(id)}`,
}

export const hostUrl = (route: string): string => browser.runtime.getURL(`/app-host.html#${route}`)

export const optionsUrl = (route = '/'): string => browser.runtime.getURL(`/options.html#${route}`)

/** Goes to a route of the app host: in place when this is the app host, and else in a new tab. */
export function go(route: string): void {
  if (location.pathname === '/app-host.html') location.hash = route
  else void browser.tabs.create({ url: hostUrl(route) })
}
