import { defineConfig } from '@playwright/test'
import base from '../../playwright.config'

process.env.FLOWS ??= '208'

export default defineConfig({
  ...base,
  testDir: '../e2e',
  projects: [{ testMatch: 'faults.spec.ts' }],
  globalSetup: '../e2e/prepare.ts',
  fullyParallel: true,
})
