import { erc721Abi } from 'viem'
import { expect, test } from 'vitest'
import { planPayouts, questionsOf } from '../../lib/formats/payoutPlan'
import { readRows, readSheet } from '../../lib/formats/payouts'
import { nftTransfer, transferCall } from '../../lib/safe/tokens'
import { describeTokens } from '../../lib/wallet/review/describeTokens'
import { readPayoutFacts } from '../../lib/wallet/treasury/readPayoutFacts'
import { accounts } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { oddToken } from '../support/oddTokens'
import { setUp, useChain } from './harness'

const chain = useChain()
const to = accounts[5]
const ownerOf = (address: `0x${string}`, id: bigint) =>
  chain.client.readContract({ address, abi: erc721Abi, functionName: 'ownerOf', args: [id] })

test.each(['DraftNft', 'BoastfulNft'])('a payout of a %s reaches its receiver', async (name) => {
  const { engine, safe, safeId } = await setUp(chain)
  const { token } = await oddToken(chain, name, safe, 77n)
  const rows = readRows(readSheet(`token_type,token_address,receiver,amount,id\nnft,${token},${to},,77`))
  const facts = await readPayoutFacts(engine, { safe: safeId, ...questionsOf(rows) })
  const plan = planPayouts(rows, facts)
  expect([facts.tokens[token], plan.totals]).toMatchObject([
    { standard: 'erc721', symbol: 'CAT' },
    [{ id: 77n, amount: 1n, held: 1n }],
  ])
  await executeOutside(chain, safe, transferCall(safe, plan.rows[0].transfer))
  expect(await ownerOf(token, 77n)).toBe(to)
})

test('Send uses transfer for a draft, behind a proxy too, and safeTransferFrom for a final ERC-721', async () => {
  const { engine, safe } = await setUp(chain)
  const { token: draft, abi } = await oddToken(chain, 'DraftNft', safe, 5n)
  const proxy = `0x${'7'.repeat(40)}` as const
  // ERC-1167's minimal proxy.
  const bytecode = `0x363d3d373d3d3d363d73${draft.slice(2)}5af43d82803e903d91602b57fd5bf3` as const
  await chain.client.setCode({ address: proxy, bytecode })
  for (const token of [proxy, chain.deeds]) await chain.write(token, abi, 'mint', [safe, 5n])
  for (const [token, selector] of [
    [draft, '0xa9059cbb'],
    [proxy, '0xa9059cbb'],
    [chain.deeds, '0x42842e0e'],
  ] as const) {
    const tokens = await describeTokens(engine, { chainId: chain.id, tokens: [token] })
    const made = transferCall(safe, nftTransfer(tokens[token], { token, to, id: 5n }))
    await executeOutside(chain, safe, made)
    expect([made.data.slice(0, 10), await ownerOf(token, 5n)]).toEqual([selector, to])
  }
})
