// A treasury's doings, made outside Shards. Each step says what it moves, from its own arguments and the contracts' rules.
import { concatHex, encodeFunctionData, encodePacked, parseAbi, size, zeroAddress } from 'viem'
import { artifact, published } from '../../sandbox/artifacts'
import { accounts, alice, bob, type Chain, stranger } from '../../sandbox/chain'
import { argsOf, executeOutside, hashOnChain, keyOf } from '../../sandbox/coOwner'
import { approve, fn, pay } from './calls'
import { protocols } from './protocols'

export const spender = stranger
export const beneficiary = accounts[8]
const payees = accounts.slice(5, 8)
export const multiSend = published('1.4.1', 'MultiSendCallOnly').address

const packed = (calls) =>
  fn(
    multiSend,
    'multiSend(bytes)',
    concatHex(
      calls.map(({ to, value = 0n, data = '0x' }) =>
        encodePacked(
          ['uint8', 'address', 'uint256', 'uint256', 'bytes'],
          [0, to, value, BigInt(size(data)), data],
        ),
      ),
    ),
  )

export const batchOf = (calls) => ({ ...packed(calls), operation: 1 })

/** Several of the Safe's transactions in one chain transaction, as "Execute all" sends them, after any calls of the sender's own. */
export async function executeAll(chain: Chain, safe, all, before = []) {
  const nonce = (await chain.readSafe(safe, 'nonce')) as bigint
  const calls = [...before]
  for (const [index, fields] of all.entries()) {
    const hash = await hashOnChain(chain, safe, { ...fields, nonce: nonce + BigInt(index) })
    const signers = [alice, bob].toSorted((a, b) => Number(BigInt(a) - BigInt(b)))
    const signatures = concatHex(await Promise.all(signers.map((owner) => keyOf(owner).sign({ hash }))))
    const args = [...argsOf(fields), signatures]
    calls.push({
      to: safe,
      data: encodeFunctionData({ abi: artifact('1.4.1', 'Safe').abi, functionName: 'execTransaction', args }),
    })
  }
  return chain.send(multiSend, packed(calls).data)
}

/** A move is an asset (its address and any id, or '' for ether) and the change in the Safe's balance. */
export async function startMonth(chain: Chain, safe) {
  const { usdc, dai, deeds, tickets, exchange, guestbook, allowanceModule: module } = chain
  const weth = await chain.deploy((await protocols()).Weth)
  const own = (fields) => executeOutside(chain, safe, fields)
  const by = (account, { to, data }) => chain.send(to, data, 0n, account)
  const limit = (token) =>
    fn(module, 'setAllowance(address,address,uint96,uint16,uint32)', beneficiary, token, 10n ** 20n, 0, 0)
  await own(
    batchOf([
      fn(safe, 'enableModule(address)', module),
      fn(module, 'addDelegate(address)', beneficiary),
      ...[usdc, zeroAddress].map(limit),
      ...[spender, exchange].map((each) => approve(usdc, each, 10n ** 20n)),
    ]),
  )
  const spend = (token, to, amount) =>
    by(
      beneficiary,
      fn(
        module,
        'executeAllowanceTransfer(address,address,address,uint96,address,uint96,address,bytes)',
        ...[safe, token, to, amount, zeroAddress, 0n, beneficiary, '0x'],
      ),
    )
  let lastId = BigInt(safe) % 10n ** 30n

  const steps = {
    payCoin: async (n, to) => (await own({ to, value: n }), [['', -n]]),
    payToken: async (n, to) => (await own(pay(usdc, to, n)), [[usdc, -n]]),
    receiveCoin: async (n) => (await chain.send(safe, undefined, n), [['', n]]),
    receiveToken: async (n) => (await by(alice, fn(dai, 'mint(address,uint256)', safe, n)), [[dai, n]]),
    swap: async (n) => (
      await own(fn(exchange, 'swap(address,address,uint256,uint256)', usdc, dai, n, 0n)),
      [
        [usdc, -n],
        [dai, n * 10n ** 12n],
      ]
    ),
    pull: async (n, to) => (
      await by(spender, fn(usdc, 'transferFrom(address,address,uint256)', safe, to, n)), [[usdc, -n]]
    ),
    spendCoin: async (n, to) => (await spend(zeroAddress, to, n), [['', -n]]),
    spendToken: async (n, to) => (await spend(usdc, to, n), [[usdc, -n]]),
    batch: async (n, to) => (
      await own(batchOf([{ to, value: n }, pay(usdc, to, n), { to, value: n }, pay(dai, to, n)])),
      [
        ['', -n],
        ['', -n],
        [usdc, -n],
        [dai, -n],
      ]
    ),
    executeAll: async (n, to) => (
      await executeAll(chain, safe, [{ to, value: n }, batchOf([pay(usdc, to, n), { to, value: n + 1n }])]),
      [
        ['', -n],
        [usdc, -n],
        ['', -n - 1n],
      ]
    ),
    // With a `safeTxGas` the Safe spends its nonce, and the receipt says success.
    failure: async (n, to) => (
      await own({
        ...batchOf([{ to, value: n }, pay(usdc, to, n), fn(guestbook, 'refuse()')]),
        safeTxGas: 500_000n,
      }),
      []
    ),
    async refund(n, to) {
      const before = await chain.client.getBalance({ address: safe })
      await own({ ...pay(dai, to, n), safeTxGas: 200_000n, gasPrice: 1n, refundReceiver: to })
      return [
        [dai, -n],
        ['', (await chain.client.getBalance({ address: safe })) - before],
      ]
    },
    async wrap(n) {
      await own({ ...fn(weth, 'deposit()'), value: 2n * n })
      await own(fn(weth, 'withdraw(uint256)', n))
      return [
        ['', -2n * n],
        [weth, 2n * n],
        [weth, -n],
        ['', n],
      ]
    },
    async nft(n, to) {
      const id = ++lastId
      await by(alice, fn(deeds, 'mint(address,uint256)', safe, id))
      if (n % 2n) return [[`${deeds}#${id}`, 1n]]
      await own(fn(deeds, 'transferFrom(address,address,uint256)', safe, to, id))
      return [
        [`${deeds}#${id}`, 1n],
        [`${deeds}#${id}`, -1n],
      ]
    },
    async copies(n, to) {
      await by(alice, fn(tickets, 'mint(address,uint256,uint256)', safe, 3n, n + 2n))
      await own(fn(tickets, 'safeTransferFrom(address,address,uint256,uint256,bytes)', safe, to, 3n, n, '0x'))
      return [
        [`${tickets}#3`, n + 2n],
        [`${tickets}#3`, -n],
      ]
    },
  }

  const abi = parseAbi([
    'function balanceOf(address) view returns (uint256)',
    'function balanceOf(address,uint256) view returns (uint256)',
    'function ownerOf(uint256) view returns (address)',
  ])

  function balanceOf(asset: string, blockNumber: bigint): Promise<bigint> {
    const [address, id]: any[] = asset.split('#')
    const read = (functionName, ...args): Promise<any> =>
      chain.client.readContract({ address, abi, functionName, args, blockNumber } as any)
    if (!address) return chain.client.getBalance({ address: safe, blockNumber })
    if (address === deeds)
      return read('ownerOf', BigInt(id)).then(
        (owner) => BigInt(owner === safe),
        () => 0n,
      )
    return id ? read('balanceOf', safe, BigInt(id)) : read('balanceOf', safe)
  }

  return {
    weth,
    balanceOf,
    steps: Object.keys(steps),
    take: (step: string, n: bigint): Promise<[string, bigint][]> => steps[step](n, payees[Number(n % 3n)]),
    decimalsOf: (asset: string) => (asset.includes('#') ? 0 : asset === usdc ? 6 : 18),
  }
}
