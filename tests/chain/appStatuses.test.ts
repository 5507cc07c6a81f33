import { encodeFunctionData, erc20Abi, erc721Abi, parseAbi, zeroAddress, zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { handleAppMessage } from '../../lib/apps/handleAppMessage'
import { transactionDetails } from '../../lib/apps/transactionDetails'
import { randomId } from '../../lib/core/ids'
import { call, encodeExecution, toTransaction } from '../../lib/safe/transactions'
import { safeOf } from '../../lib/wallet/engine'
import { saveAbi } from '../../lib/wallet/library/library'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { startRecording } from '../../lib/wallet/recording/recordings'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { artifact } from '../../sandbox/artifacts'
import { alice, bob, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { readOpenApi } from '../support/openApi'
import { hasSamples, readSample } from '../support/samples'
import { origin, setUp, setUpTeam, useChain } from './harness'

const chain = useChain()

test("an app is told each of the gateway's five statuses when it applies", async () => {
  const world = await setUp(chain)
  async function statusOf(id: string) {
    await syncSafe(world.engine, { id: world.safeId })
    return transactionDetails(world.proposal(id), safeOf(world.engine, world.safeId)).txStatus
  }

  const paid = await world.propose([call(stranger, '0x', 1n)])
  const rival = await world.propose([call(stranger, '0x', 2n)], { nonce: 0n })
  expect(await statusOf(paid)).toBe('AWAITING_CONFIRMATIONS')
  await signProposal(world.engine, { id: paid, signer: world.signer(bob) })
  expect(await statusOf(paid)).toBe('AWAITING_EXECUTION')
  await executeOutside(chain, world.safe, { to: stranger, value: 1n })
  expect([await statusOf(paid), await statusOf(rival)]).toEqual(['SUCCESS', 'CANCELLED'])

  const data = encodeFunctionData({ abi: chain.contracts.Guestbook.abi, functionName: 'refuse' })
  const failing = await world.propose([call(chain.guestbook, data)], { safeTxGas: 50_000n })
  await executeOutside(chain, world.safe, { to: chain.guestbook, data, safeTxGas: 50_000n })
  expect(await statusOf(failing)).toBe('FAILED')
})

const api = hasSamples ? readOpenApi() : undefined
const named = (value: string) => ({ value })

const send = ({ engine, safeId }, method: string, params: object): Promise<any> =>
  handleAppMessage(engine, { id: randomId(), origin, safe: safeId, method, params: JSON.stringify(params) })

/** What an app is told, once it has passed the real gateway's OpenAPI document. */
async function detailsOf(world, safeTxHash: string) {
  const details = await send(world, 'getTxBySafeTxHash', { safeTxHash })
  const route = api?.document.paths['/v1/chains/{chainId}/transactions/{id}']
  if (api) expect(api.faults(route.get.responses[200].content, details)).toEqual([])
  return details
}

const proposed = async (world, ...calls) => detailsOf(world, world.proposal(await world.propose(calls)).hash)
const calling = (to, abi, functionName: string, ...args) =>
  call(to, encodeFunctionData({ abi, functionName, args }))

test('payments are transfers, a batch has its calls decoded, and the rest is custom', async () => {
  const world = await setUp(chain)
  const coin = call(stranger, '0x', 7n)
  const token = calling(chain.usdc, erc20Abi, 'transfer', stranger, 5n)
  const paid = await proposed(world, coin)
  expect(paid).toMatchObject({
    txInfo: {
      type: 'Transfer',
      direction: 'OUTGOING',
      sender: named(world.safe),
      recipient: named(stranger),
      transferInfo: { type: 'NATIVE_COIN', value: '7' },
    },
    txData: { hexData: null, dataDecoded: null },
    detailedExecutionInfo: { proposer: named(alice), executor: null },
  })
  expect((await proposed(world, token)).txInfo).toMatchObject({
    recipient: named(stranger),
    transferInfo: { type: 'ERC20', tokenAddress: chain.usdc, tokenSymbol: 'USDC', decimals: 6, value: '5' },
  })
  const nft = calling(chain.deeds, erc721Abi, 'safeTransferFrom', world.safe, stranger, 3n)
  expect((await proposed(world, nft)).txInfo.transferInfo).toMatchObject({ type: 'ERC721', tokenId: '3' })

  const batch = await proposed(world, coin, token)
  expect(batch.txInfo).toMatchObject({ type: 'Custom', methodName: 'multiSend', actionCount: 2 })
  expect(batch.txData.trustedDelegateCallTarget).toBe(true)
  expect(batch.txData.dataDecoded.parameters[0].valueDecoded).toMatchObject([
    { operation: 0, to: stranger, value: '7', data: null },
    { data: token.data, dataDecoded: { method: 'transfer', parameters: [named(stranger), named('5')] } },
  ])
  const nested = call(bob, encodeExecution(toTransaction(token, 0n), '0x'))
  expect((await proposed(world, nested)).txData.dataDecoded.parameters[2].valueDecoded.method).toBe(
    'transfer',
  )

  const abi = parseAbi([
    'function book((address who, bool isPaid) seat)',
    'function bookAll((address, bool)[] seats)',
  ])
  const booking = calling(chain.guestbook, abi, 'book', { who: bob, isPaid: true })
  const unknown = await proposed(world, booking)
  expect(unknown).toMatchObject({ txInfo: { methodName: null }, txData: { dataDecoded: null } })
  await saveAbi(world.engine, { chainId: chain.id, address: chain.guestbook, text: JSON.stringify(abi) })
  expect((await detailsOf(world, unknown.detailedExecutionInfo.safeTxHash)).txData.dataDecoded).toEqual({
    method: 'book',
    parameters: [{ name: 'seat', type: '(address,bool)', value: [bob, 'True'], valueDecoded: null }],
  })
  // Safe's decoder nests lists, which the OpenAPI document leaves out.
  const { hash } = world.proposal(
    await world.propose([calling(chain.guestbook, abi, 'bookAll', [[bob, false]])]),
  )
  expect(
    (await send(world, 'getTxBySafeTxHash', { safeTxHash: hash })).txData.dataDecoded.parameters,
  ).toMatchObject([{ type: '(address,bool)[]', value: [[bob, 'False']] }])
  const deposit = calling(
    chain.guestbook,
    parseAbi(['function deposit(uint256, address)']),
    'deposit',
    1n,
    bob,
  )
  expect((await proposed(world, deposit)).txInfo).toMatchObject({ type: 'Custom', methodName: 'deposit' })
  expect((await proposed(world, { ...token, value: 1n })).txInfo.type).toBe('Custom')

  const rejection = world.proposal(await world.propose([call(world.safe)], { nonce: 0n }))
  expect((await detailsOf(world, rejection.hash)).txInfo).toMatchObject({ isCancellation: true })
  const { safeTxHash } = paid.detailedExecutionInfo
  expect((await detailsOf(world, safeTxHash)).detailedExecutionInfo.rejectors).toMatchObject([named(alice)])
  await executeOutside(chain, world.safe, { to: stranger, value: 7n })
  await syncSafe(world.engine, { id: world.safeId })
  const { txHash, detailedExecutionInfo } = await detailsOf(world, safeTxHash)
  const receipt = await chain.client.getTransactionReceipt({ hash: txHash })
  expect(detailedExecutionInfo.executor.value.toLowerCase()).toBe(receipt.from)
  expect(detailedExecutionInfo.fee).toBe(String(receipt.gasUsed * receipt.effectiveGasPrice))
})

test("a change of settings has its kind, and the parameter names of Safe's own ABI", async () => {
  const world = await setUp(chain)
  const { abi } = artifact('1.4.1', 'Safe')
  const change = async (name: string, ...args) =>
    (await proposed(world, calling(world.safe, abi, name, ...args))).txInfo
  for (const [type, name, ...args] of [
    ['ADD_OWNER', 'addOwnerWithThreshold', stranger, 2n],
    ['REMOVE_OWNER', 'removeOwner', alice, bob, 1n],
    ['SWAP_OWNER', 'swapOwner', alice, bob, stranger],
    ['CHANGE_THRESHOLD', 'changeThreshold', 3n],
    ['ENABLE_MODULE', 'enableModule', stranger],
    ['DISABLE_MODULE', 'disableModule', alice, stranger],
    ['SET_FALLBACK_HANDLER', 'setFallbackHandler', stranger],
    ['SET_GUARD', 'setGuard', stranger],
    ['DELETE_GUARD', 'setGuard', zeroAddress],
  ] as [string, string, ...unknown[]][]) {
    const { inputs } = abi.find((item: any) => item.name === name) as any
    expect(await change(name, ...args)).toMatchObject({
      type: 'SettingsChange',
      settingsInfo: { type },
      dataDecoded: { parameters: inputs.map(({ name }, index) => ({ name, value: String(args[index]) })) },
    })
  }
  if (!hasSamples) return
  const recorded = ['history', 'queued']
    .flatMap((file) => readSample(`gateway/${file}.json`).results)
    .map(({ transaction }) => transaction?.txInfo)
    .find((info) => info?.settingsInfo?.type === 'ADD_OWNER')
  const { owner, threshold } = recorded.settingsInfo
  expect(await change('addOwnerWithThreshold', owner.value, BigInt(threshold))).toEqual({
    ...recorded,
    humanDescription: null,
  })
})

test('a recorded step is decoded too', async () => {
  const world = await setUp(chain)
  await startRecording(world.engine, { origin, safe: world.safeId })
  const { to, data } = calling(chain.usdc, erc20Abi, 'approve', stranger, 5n)
  const { safeTxHash } = await send(world, 'sendTransactions', { txs: [{ to, data }] })
  expect(await detailsOf(world, safeTxHash)).toMatchObject({
    txStatus: 'SUCCESS',
    txInfo: { type: 'Custom', methodName: 'approve' },
  })
})

test.each(['gateway', 'none'])('with backend %s, an unknown hash is not found', async (backend) => {
  const { first } = await setUpTeam(chain, backend)
  await expect(detailsOf(first, zeroHash)).rejects.toThrow('Transaction not found')
})
