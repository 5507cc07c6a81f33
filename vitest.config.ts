import { defineConfig } from 'vitest/config'

/** These replace modules, globals or timers, so each needs a process of its own. */
const mocking = ['tests/unit/{http,signerWallets,walletConnect}.test.ts']

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // One more than two cores, since many tests wait on a chain or a child process.
    maxWorkers: 3,
    projects: [
      // Loading viem and the product again for each file would take a quarter of the run.
      {
        extends: true,
        test: { name: 'shared', include: ['tests/**/*.test.ts'], exclude: mocking, isolate: false },
      },
      { extends: true, test: { name: 'alone', include: mocking } },
    ],
    coverage: {
      include: ['lib/**/*.ts'],
      // These run only in a browser, where the browser tests drive them.
      exclude: ['lib/{ui,page,worker}/**'],
      reporter: ['text-summary', 'html', 'json'],
      reportsDirectory: '.output/coverage',
    },
  },
})
