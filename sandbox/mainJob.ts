import type { Page } from '@playwright/test'
import type { Hex } from 'viem'
import type { Browser } from './browser'
import { hex } from './schemas'

export const press = (page: Pick<Page, 'getByRole'>, name: string | RegExp): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click()

/** For a button that closes its own window, which can happen before the click is reported. */
export async function pressLast(page: Page, name: string): Promise<void> {
  await press(page, name).catch((error: Error) => {
    if (!page.isClosed() && !/closed/.test(error.message)) throw error
  })
}

export async function connectDapp(browser: Browser, dapp: Page): Promise<void> {
  await press(dapp, 'Connect Shards')
  const approval = await browser.approval()
  const closed = approval.waitForEvent('close')
  await pressLast(approval, 'Connect')
  await Promise.all([closed, dapp.getByText(/^Account: 0x/).waitFor()])
}

/** One owner signs and the next executes. */
export async function signAndExecute(review: Page): Promise<void> {
  await press(review, 'Sign')
  await press(review, 'Execute')
}

export async function receiptOf(dapp: Page): Promise<{ status: string; hash: Hex }> {
  const text = async (label: string) =>
    (await dapp.getByText(new RegExp(`^${label}: `)).innerText()).slice(`${label}: `.length)
  return { status: await text('Receipt'), hash: hex.parse(await text('Hash')) }
}
