import { numberToHex } from 'viem'
import { copiedIdOf } from '../wallet/engine'
import { readMethods, readNode } from '../wallet/sites/readNode'
import { safeOfSite } from '../wallet/sites/sites'
import type { Handlers } from './context'

export const readHandlers: Handlers = {
  eth_chainId: ({ engine, site }) => numberToHex(copiedIdOf(engine, site().chainId)),
  net_version: ({ engine, site }) => String(copiedIdOf(engine, site().chainId)),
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
