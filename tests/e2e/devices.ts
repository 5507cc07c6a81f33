import type { Page } from '@playwright/test'
import { createDesk } from '../support/devices/desk'
import { expectShown } from '../support/devices/expectShown'
import type { Shown, Wired } from '../support/devices/standIn'
import { expect, press, type World } from './fixtures'

export async function plugIn({ browser }: World, device: Wired) {
  const desk = createDesk()
  await desk.attachTo(browser.context)
  desk.plug(device)
  return desk
}

export async function openChooser({ browser, route }: World, name: string) {
  const page = await browser.open(route('assets'))
  await page.getByRole('button', { name: /^Connect Wallet|^Account / }).click()
  if (await page.getByRole('dialog', { name: 'Account' }).isVisible())
    await press(page, 'Connect another wallet')
  await page.getByRole('list', { name: 'Hardware wallets' }).getByRole('button', { name }).click()
  return page
}

/** Shards lists the very screens that the device has drawn from the wire. */
export async function expectAnnounced(page: Page, shown: Shown[]) {
  const items = page.getByRole('list', { name: 'The device should show' }).getByRole('listitem')
  await expect(async () => {
    const announced = await items.evaluateAll((all) =>
      all.map(({ children: [label, value, note] }) => ({
        label: label.textContent,
        value: value.textContent,
        note: note?.textContent,
      })),
    )
    expectShown(shown, announced)
  }).toPass({ timeout: 10_000 })
}

/** Does what a careful owner does with a plugged-in device. */
export async function compareAndConfirm(page: Page, { holder }) {
  await expectAnnounced(page, await holder.look())
  await holder.press(true)
}
