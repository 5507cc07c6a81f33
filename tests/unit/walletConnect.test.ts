import { expect, test, vi } from 'vitest'
import { startWalletConnect } from '../../lib/signers/walletConnectClient'

// A relay on which no phone ever answers.
vi.mock('@walletconnect/sign-client', () => ({
  SignClient: {
    init: async () => ({
      core: { verify: {}, relayer: { on() {} } },
      on() {},
      connect: async () => ({ uri: 'wc:1', approval: () => new Promise(() => {}) }),
    }),
  },
}))
vi.stubGlobal('location', { origin: 'chrome-extension://shards' })

test('a pairing that nobody scans ends after five minutes', async () => {
  vi.useFakeTimers()
  const handle = await startWalletConnect({ projectId: 'id', relayUrl: '' }, () => {})
  await handle({ bridge: 'walletconnect', method: 'propose', params: [1] })
  const failed = vi.fn()
  handle({ bridge: 'walletconnect', method: 'approval' }).catch(({ message }) => failed(message))
  await vi.advanceTimersByTimeAsync(299_999)
  expect(failed).not.toHaveBeenCalled()
  await vi.advanceTimersByTimeAsync(1)
  expect(failed).toHaveBeenCalledWith('The wallet did not answer within 5 minutes.')
})

test('a placeholder id only warns', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  await startWalletConnect({ projectId: 'YOUR_PROJECT_ID', relayUrl: '' }, () => {})
  expect(warn).toHaveBeenCalledOnce()
})
