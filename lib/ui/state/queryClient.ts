import { notifyManager, QueryClient } from '@tanstack/react-query'

// A button has to be disabled before a second click can land, and a hidden tab's timers are slowed.
notifyManager.setScheduler(queueMicrotask)

/**
 * A screen's questions all go to the worker, which is there with or without a network, and retries and caches by itself.
 * An answer is kept only while it is shown, so no screen starts from an old one.
 */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      retry: false,
      networkMode: 'always',
      gcTime: 0,
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
    },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
})
