import { QueryClient } from '@tanstack/react-query'

/** A screen's questions all go to the worker, which is there with or without a network, and retries by itself. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false, refetchOnReconnect: false },
    mutations: { networkMode: 'always' },
  },
})
