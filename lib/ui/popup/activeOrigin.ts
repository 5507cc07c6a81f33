import browser from 'webextension-polyfill'
import { create } from 'zustand'

/** The site of the tab under the popup. It is asked for as the code loads, and so is known before the worker has answered. */
export const useActiveTab = create<{ isKnown: boolean; origin?: string }>(() => ({ isKnown: false }))

browser.tabs
  .query({ active: true, currentWindow: true })
  .then(([tab]) => (tab?.url?.startsWith('http') ? new URL(tab.url).origin : undefined))
  .catch(() => undefined)
  .then((origin) => useActiveTab.setState({ isKnown: true, origin }))
