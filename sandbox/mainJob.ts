import type { Page } from '@playwright/test'
import type { Browser } from './browser'

export const press = (page: Pick<Page, 'getByRole'>, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).click()

/** For a button that closes its own window, which can happen before the click is reported. */
export async function pressLast(page: Page, name: string) {
  await press(page, name).catch((error) => {
    if (!page.isClosed() && !/closed/.test(error.message)) throw error
  })
}

export async function connectDapp(browser: Browser, dapp: Page) {
  await press(dapp, 'Connect Shards')
  const approval = await browser.approval()
  const closed = approval.waitForEvent('close')
  await pressLast(approval, 'Connect')
  await Promise.all([closed, dapp.getByText(/^Account: 0x/).waitFor()])
}

/** One owner signs and the next executes. */
export async function signAndExecute(review: Page) {
  await press(review, 'Sign')
  await press(review, 'Execute')
}

export async function receiptOf(dapp: Page) {
  const text = async (label: string) =>
    ((await dapp.getByText(new RegExp(`^${label}: `)).textContent()) as string).split(' ')[1]
  return { status: await text('Receipt'), hash: (await text('Hash')) as `0x${string}` }
}
