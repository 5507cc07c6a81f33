import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['tests/fuzz/*.test.ts'], env: { FUZZ_RUNS: '200000' }, testTimeout: 1_800_000 },
})
