import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/faults/*.test.ts'],
    env: { FLOWS: '208' },
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
})
