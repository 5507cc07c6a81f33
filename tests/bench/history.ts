import { runQuery } from '../../lib/wallet/backends/queries'
import { watchToken } from '../../lib/wallet/backends/readBalances'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { accounts, startChain } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { pay } from '../support/calls'
import { startStretchedNode } from '../support/stretchedNode'
import type { Line } from './measure'
import { engineOn } from './polls'

const [life, mostBlocks, filters] = [20_000_000n, 10_000n, 4]

/** A Safe with 50 transactions over 20 million blocks, read to its creation from a node alone. */
export async function history(): Promise<Line[]> {
  const chain = await startChain()
  const safe = await chain.createSafe()
  for (let nonce = 1n; nonce <= 50n; nonce++)
    await executeOutside(
      chain,
      safe,
      nonce % 2n ? pay(chain.usdc, accounts[5], nonce) : { to: accounts[5], value: nonce },
    )

  async function requests(isPruned: boolean) {
    // Its creation, three receipts and the 50 are a block each.
    const node = await startStretchedNode(chain.url, { stretch: life / 53n, mostBlocks, isPruned })
    const engine = await engineOn(chain.id, node.url)
    const { id } = await addSafe(engine, { chainId: chain.id, safe })
    await watchToken(engine, { safe: id, token: chain.usdc })
    node.calls.length = 0
    let page
    do page = (await runQuery(engine, { name: 'ledger', input: { safe: id, filter: 'all' } })).data
    while (page.cursor)
    if (page.items.filter(({ signers }) => signers).length !== 50)
      throw new Error('Some transactions were not found.')
    await node.close()
    return node.calls.length
  }
  const [ours, scanned] = [await requests(false), await requests(true)]
  chain.close()
  return [
    {
      name: 'node requests for the history of an old Safe with 50 transactions',
      ours,
      baseline: scanned,
      target: 0.1,
    },
    {
      name: 'the same, against a scan that wastes no request',
      ours,
      baseline: Number(life / mostBlocks) * filters,
      target: 0.1,
    },
  ]
}
