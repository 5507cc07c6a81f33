import { numberToHex } from 'viem'
import { readMethods, readNode } from '../wallet/sites/readNode'
import { safeOfSite } from '../wallet/sites/sites'
import type { Handlers } from './context'

export const readHandlers: Handlers = {
  eth_chainId: ({ site }) => numberToHex(site().chainId),
  net_version: ({ site }) => String(site().chainId),
  net_listening: () => true,
  web3_clientVersion: () => 'Shards',
  ...Object.fromEntries(
    readMethods.map((method): [string, Handlers[string]] => [
      method,
      ({ engine, site, asker: { origin } }, params) =>
        readNode(engine, {
          chainId: site().chainId,
          safe: safeOfSite(engine, site()),
          method,
          params,
          origin,
        }),
    ]),
  ),
}
