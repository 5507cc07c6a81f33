// `shards/testing`
import { test as base } from '@playwright/test'
import { send } from '../../lib/node/send'
import { launchExtension } from '../browser/launchExtension'
import { setUpProfile } from '../browser/setUpProfile'
import { assertChainOptions, type ChainOptions } from '../chain/chainOptions'
import { openNetwork } from '../chain/openNetwork'
import { prepareSafe } from '../chain/prepareSafe'
import { createShards } from './createShards'
import type { Shards } from './shards'

export { expect } from '@playwright/test'
export type { Outcome, RequestReview, Shards } from './shards'

export type ShardsOptions = ChainOptions

export const test = base.extend<{ shardsOptions: ShardsOptions; shards: Shards }>({
  shardsOptions: [{}, { option: true }],
  shards: [
    async ({ shardsOptions: options, headless, launchOptions, baseURL }, use, { parallelIndex }) => {
      assertChainOptions(options, (option) => `shardsOptions.${option}`)
      if (parallelIndex > 0 && (options.node || options.port))
        throw new Error(
          'Tests that share a node or a port would undo one another. Run them with --workers=1.',
        )
      const network = await openNetwork(options)
      const undo: (() => unknown)[] = [network.close]
      try {
        const untouched = await send(network.node, 'evm_snapshot')
        undo.push(() => send(network.node, 'evm_revert', [untouched]))
        const prepared = await prepareSafe(network.node, options)
        const { executablePath, args } = launchOptions
        const browser = await launchExtension({ headless, profile: '', executablePath, args })
        undo.push(() => browser.context.close())
        const safeId = await setUpProfile(browser, network.chain, prepared)
        await use(await createShards({ browser, network, safeId, baseURL, ...prepared }))
      } finally {
        for (const step of undo.reverse()) await step()
      }
    },
    // Starting a chain and a browser is not charged to the test.
    { timeout: 120_000 },
  ],
})
