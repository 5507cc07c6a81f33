import { expect, test, vi } from 'vitest'
import { fromWalletsEvent, toWalletsEvent } from '../../lib/page/signerEvents'
import { serveWallets } from '../../lib/page/signerWallets'

test("a wallet that announces no provider gives 'provider is required.'", async () => {
  const page = new EventTarget()
  vi.stubGlobal('window', page)
  for (const name of ['addEventListener', 'dispatchEvent']) vi.stubGlobal(name, page[name].bind(page))
  serveWallets()
  page.dispatchEvent(
    new CustomEvent('eip6963:announceProvider', {
      detail: { info: { uuid: '1', rdns: 'test.empty', name: 'Empty' } },
    }),
  )
  const reply = new Promise<any>((resolve) =>
    page.addEventListener(fromWalletsEvent, ({ detail }: any) => resolve(JSON.parse(detail).reply)),
  )
  page.dispatchEvent(
    new CustomEvent(toWalletsEvent, {
      detail: JSON.stringify({ key: 'k', call: { target: 'test.empty', method: 'eth_accounts' } }),
    }),
  )
  expect((await reply).error.message).toBe('provider is required.')
})
