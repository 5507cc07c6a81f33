import { readFileSync } from 'node:fs'
import { expect, type Page } from '@playwright/test'
import type Axe from 'axe-core'

declare const axe: typeof Axe

const source = readFileSync('node_modules/axe-core/axe.min.js', 'utf8')

/** Runs in the page. To describe every element that passes, and to send that out, takes longer than the rules do. */
async function findViolations(runOnly: string[] | undefined) {
  for (let tries = 1; ; tries++) {
    let hasChanged = false
    const observer = new MutationObserver(() => (hasChanged = true))
    observer.observe(document, { subtree: true, childList: true, attributes: true })
    const { violations } = await axe.run(
      { exclude: ['iframe'] },
      { runOnly, resultTypes: ['violations'], selectors: false, iframes: false, preload: false },
    )
    observer.disconnect()
    // If the page was drawn again meanwhile, axe has judged a mix of two states that nobody saw.
    if (violations.length === 0 || !hasChanged || tries === 3)
      return violations.map(({ id, nodes }) => `${id} ${nodes[0].html.slice(0, 200)}`)
  }
}

/** No axe-core violation, in light or dark. With SHOTS set to a folder, it also keeps pictures. */
export async function audit(page: Page, name: string) {
  await page.waitForFunction(() => document.querySelector('main:not(.starting)'))
  if (await page.evaluate(`typeof axe === 'undefined'`)) await page.evaluate(`${source};0`)
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme })
    // Colours are all that the theme changes.
    const rules = colorScheme === 'dark' ? ['color-contrast'] : undefined
    expect(await page.evaluate(findViolations, rules), `${name} ${colorScheme}`).toEqual([])
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}-${colorScheme}.png` })
  }
}
