import { defineConfig } from '@playwright/test'

/** What every change has to keep working. These run in `npm test`, and the others in `npm run test:features`. */
const core = [
  'apps',
  'faults',
  'judge',
  'mainJob',
  'messages',
  'payments',
  'sites',
  'storage',
  'team',
  'transports',
  'update',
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
