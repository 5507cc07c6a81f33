import {
  type Abi,
  type Address,
  concatHex,
  createTestClient,
  defineChain,
  encodeFunctionData,
  erc20Abi,
  getAddress,
  type HDAccount,
  type Hex,
  http,
  keccak256,
  padHex,
  parseAbi,
  parseEther,
  parseEventLogs,
  publicActions,
  type TransactionReceipt,
  walletActions,
  zeroAddress,
  zeroHash,
} from 'viem'
import { mnemonicToAccount } from 'viem/accounts'
import { createLock } from '../lib/core/locks'
import { startAnvil } from '../workbench/chain/anvil'
import { artifact, type Contract, currentVersions, ownContracts, published, type Version } from './artifacts'

const keyAt = (addressIndex: number): HDAccount =>
  mnemonicToAccount('test test test test test test test test test test test junk', { addressIndex })

/** anvil's published test accounts. The first three own the sandbox's Safes. */
export const keys = [
  keyAt(0),
  keyAt(1),
  keyAt(2),
  keyAt(3),
  keyAt(4),
  keyAt(5),
  keyAt(6),
  keyAt(7),
  keyAt(8),
  keyAt(9),
] as const
export const accounts: Address[] = keys.map(({ address }) => address)
export const alice = keys[0].address
export const bob = keys[1].address
export const carol = keys[2].address
export const stranger = keys[3].address
export const owners: Address[] = [alice, bob, carol]
export const deployer = keys[9].address

// The factory of 1.3.0 logs the proxy as data, and later ones as a topic.
const proxyCreations = [
  parseAbi(['event ProxyCreation(address proxy, address singleton)']),
  parseAbi(['event ProxyCreation(address indexed proxy, address singleton)']),
] as const

const create2 = {
  arachnid: '0x4e59b44847b379578588920cA78FbF26c0B4956C',
  safe: '0x914d7Fec6aaC8cd542e72Bca78B30650d45643d7',
} as const
const common = [
  'Safe',
  'SafeL2',
  'SafeProxyFactory',
  'CompatibilityFallbackHandler',
  'MultiSend',
  'MultiSendCallOnly',
  'CreateCall',
  'SimulateTxAccessor',
]
// The packages of 1.3.0 and 1.4.1 do not reproduce the published code of their other libraries.
const released = {
  '1.3.0': common,
  '1.4.1': [...common, 'SignMessageLib'],
  '1.5.0': [...common, 'SignMessageLib', 'SafeMigration', 'SafeToL2Setup'],
}

/** Where Safe publishes version 0.1.1 of its Allowance module. The code there is the sandbox's own. */
const allowanceModule: Address = '0xAA46724893dedD72658219405185Fb0Fc91e091C'

export type SafeOptions = {
  version?: Version
  owners?: Address[]
  threshold?: number
  handler?: boolean
  isFunded?: boolean
  salt?: bigint
  singleton?: Address
}
export type Chain = Awaited<ReturnType<typeof startChain>>

/** anvil with the released Safe contracts at their canonical addresses, and some tokens. */
export async function startChain(id = 31337) {
  const [anvil, contracts] = await Promise.all([startAnvil(id), ownContracts()])
  const chain = defineChain({
    id,
    name: 'Sandbox',
    nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: { default: { http: [anvil.url] } },
  })
  const anvilClient = createTestClient({
    chain,
    mode: 'anvil',
    transport: http(anvil.url, { retryCount: 0 }),
    cacheTime: 0,
    pollingInterval: 20,
  })
    .extend(publicActions)
    .extend(walletActions)

  /** anvil gives a receipt before it takes the transaction from its pool, and would mine it again after a revert. */
  async function revert(snapshot: { id: Hex }): Promise<void> {
    const { pending } = await anvilClient.getTxpoolContent()
    for (const { hash } of Object.values(pending).flatMap(Object.values))
      if (await anvilClient.getTransactionReceipt({ hash }).catch(() => undefined))
        await anvilClient.dropTransaction({ hash })
    await anvilClient.revert(snapshot)
  }
  const client = { ...anvilClient, revert }

  async function mined(hash: Hex): Promise<TransactionReceipt> {
    for (;;) {
      const receipt = await client.getTransactionReceipt({ hash }).catch(() => undefined)
      if (receipt?.status === 'reverted') throw new Error(`Transaction ${hash} reverted`)
      if (receipt) return receipt
      await new Promise((resolve) => setTimeout(resolve, 3))
    }
  }
  const send = async (to: Address, data?: Hex, value?: bigint, account: Address = deployer) =>
    mined(await client.sendTransaction({ account, to, data, value }))
  const write = (to: Address, abi: Abi, functionName: string, args: unknown[], account?: Address) =>
    send(to, encodeFunctionData({ abi, functionName, args }), 0n, account)
  async function deploy({ abi, bytecode }: Contract, args: unknown[] = []): Promise<Address> {
    const { contractAddress } = await mined(
      await client.deployContract({ account: deployer, abi, bytecode, args }),
    )
    if (!contractAddress) throw new Error('The deployment made no contract.')
    return getAddress(contractAddress)
  }
  const codeAt = async (address: Address): Promise<Hex> => (await client.getCode({ address })) ?? '0x'

  await client.setCode({ address: create2.safe, bytecode: await codeAt(create2.arachnid) })
  for (const version of currentVersions)
    for (const name of released[version]) {
      const args =
        name === 'SafeMigration'
          ? ['Safe', 'SafeL2', 'CompatibilityFallbackHandler'].map((target) =>
              padHex(published(version, target).address),
            )
          : []
      const data = concatHex([zeroHash, artifact(version, name).bytecode, ...args])
      await mined(
        await client.sendTransaction({
          account: deployer,
          to: version === '1.3.0' ? create2.arachnid : create2.safe,
          data,
          gas: 8_000_000n,
        }),
      )
      const { address, codeHash } = published(version, name)
      if (keccak256(await codeAt(address)) !== codeHash)
        throw new Error(`${name} ${version} does not have its published code`)
    }

  const addresses = {
    usdc: await deploy(contracts.Token, ['USD Coin', 'USDC', 6]),
    dai: await deploy(contracts.Token, ['Dai', 'DAI', 18]),
    deeds: await deploy(contracts.Collectible),
    tickets: await deploy(contracts.Tickets),
    exchange: await deploy(contracts.Exchange),
    guestbook: await deploy(contracts.Guestbook),
    impostor: await deploy(contracts.Impostor),
  }

  /** Puts a contract at an address that no transaction of ours could give it. */
  async function place(address: Address, contract: Contract): Promise<void> {
    if (!(await client.getCode({ address })))
      await client.setCode({
        address,
        bytecode: await codeAt(await deploy(contract)),
      })
  }

  // No transaction, so that the deployer's later contracts keep their addresses.
  const { data: moduleCode = '0x' } = await client.call({ data: contracts.Allowances.bytecode })
  await client.setCode({ address: allowanceModule, bytecode: moduleCode })

  let lastSalt = 0n
  const lock = createLock()

  /** A new Safe with 100 ETH, 10,000 USDC and 5,000 DAI. */
  async function createSafe({
    version = '1.4.1',
    owners: listed = owners,
    threshold = 2,
    handler = true,
    isFunded = true,
    salt = ++lastSalt,
    singleton = published(version, 'Safe').address,
  }: SafeOptions = {}): Promise<Address> {
    const isOld = version < '1.3'
    if (isOld) await place(singleton, artifact(version, 'Safe'))
    const fallbackHandler =
      handler && !isOld ? published(version, 'CompatibilityFallbackHandler').address : zeroAddress
    const args = [
      listed,
      BigInt(threshold),
      zeroAddress,
      '0x',
      ...(version === '1.0.0' ? [] : [fallbackHandler]),
      zeroAddress,
      0n,
      zeroAddress,
    ]
    const setup = encodeFunctionData({ abi: artifact(version, 'Safe').abi, functionName: 'setup', args })
    const factory = isOld ? '1.3.0' : version
    const { abi } = artifact(factory, 'SafeProxyFactory')
    const { logs } = await write(
      published(factory, 'SafeProxyFactory').address,
      abi,
      'createProxyWithNonce',
      [singleton, setup, salt],
    )
    const proxy = parseEventLogs({ abi: proxyCreations[factory === '1.3.0' ? 0 : 1], logs })[0]?.args.proxy
    if (!proxy) throw new Error('The factory made no Safe.')
    if (!isFunded) return proxy
    await send(proxy, undefined, parseEther('100'))
    await write(addresses.usdc, contracts.Token.abi, 'mint', [proxy, 10_000_000_000n])
    await write(addresses.dai, contracts.Token.abi, 'mint', [proxy, parseEther('5000')])
    return proxy
  }

  await client.setBalance({ address: deployer, value: parseEther('100000000') })
  const readSafe = (address: Address, functionName: string, args: unknown[] = []): Promise<unknown> =>
    client.readContract({ address, abi: artifact('1.4.1', 'Safe').abi, functionName, args })
  const tokenBalance = (address: Address, holder: Address): Promise<bigint> =>
    client.readContract({ address, abi: erc20Abi, functionName: 'balanceOf', args: [holder] })

  return {
    id,
    url: anvil.url,
    client,
    contracts,
    ...addresses,
    allowanceModule,
    send,
    write,
    deploy,
    place,
    mined,
    // One at a time, since they all come from one account.
    createSafe: (options?: SafeOptions) => lock('create', () => createSafe(options)),
    readSafe,
    tokenBalance,
    close: anvil.close,
  }
}
