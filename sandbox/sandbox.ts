import { startGateway } from './backend/gateway'
import { createLedger } from './backend/ledger'
import { startService } from './backend/service'
import { accounts, owners, startChain } from './chain'
import { startKeyHolder } from './keyHolder'
import { startRelay } from './relay'
import { startSite } from './site'

export type Sandbox = Awaited<ReturnType<typeof startSandbox>>

/** Everything that Shards talks to, on loopback. */
export async function startSandbox() {
  const chain = await startChain()
  const safes = {
    '1.3.0': await chain.createSafe({ version: '1.3.0' }),
    '1.4.1': await chain.createSafe({ version: '1.4.1' }),
    '1.5.0': await chain.createSafe({ version: '1.5.0' }),
  }
  await chain.write(chain.deeds, chain.contracts.Collectible.abi, 'mint', [safes['1.4.1'], 1n])

  const ledger = createLedger(chain)
  const servers = {
    signer: await startKeyHolder({ [chain.id]: chain.url }, owners),
    dapp: await startSite({
      home: 'dapp',
      config: { chainId: chain.id, node: chain.url, recipient: accounts[4] },
    }),
    signerPage: await startSite(),
    relay: await startRelay(),
    app: await startSite({
      home: 'app',
      config: { recipient: accounts[4] },
      routes: ({ url }) =>
        url.pathname === '/manifest.json' ? { json: { name: 'Example app' } } : undefined,
    }),
    gateway: await startGateway(ledger),
    service: await startService(ledger),
  }
  servers.gateway.apps.push({ name: 'Example app', url: `${servers.app.url}/`, tags: ['Example'] })
  const { usdc, dai, deeds, tickets } = chain
  return {
    chain,
    safes,
    ledger,
    ...servers,
    summary: {
      chainId: chain.id,
      node: chain.url,
      ...Object.fromEntries(Object.entries(servers).map(([name, { url }]) => [name, url])),
      safes,
      owners,
      tokens: { usdc, dai, deeds, tickets },
    },
    close(): void {
      for (const server of [chain, ...Object.values(servers)]) server.close()
    },
  }
}
