import type { Page } from '@playwright/test'
import { audit, expect } from './fixtures'

/** `audit` in a narrow window and a wide one, in neither of which the page scrolls sideways. */
export async function auditBothWidths(page: Page, name: string) {
  for (const width of [380, 1280]) {
    await page.setViewportSize({ width, height: 800 })
    await audit(page, `${name}-${width}`)
    expect(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0)
  }
}

export const expectFocusKept = (page: Page) =>
  expect
    .poll(() => page.evaluate(() => document.activeElement !== document.body), { timeout: 3000 })
    .toBe(true)
