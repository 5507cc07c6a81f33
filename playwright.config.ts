import { defineConfig } from '@playwright/test'

/** What every change has to keep working. These run in `npm test`, and the others in `npm run test:features`. */
const core = [
  'airGapped',
  'apps',
  'faults',
  'judge',
  'keyboard',
  'mainJob',
  'messages',
  'payments',
  'payouts',
  'reading',
  'sites',
  'storage',
  'team',
  'transports',
  'update',
  'watchdog',
].map((name) => `${name}.spec.ts`)

export default defineConfig({
  testDir: 'tests/e2e',
  globalSetup: './tests/e2e/prepare.ts',
  projects: [
    { name: 'core', testMatch: core },
    { name: 'features', testMatch: '*.spec.ts', testIgnore: core },
  ],
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: 'list',
})
