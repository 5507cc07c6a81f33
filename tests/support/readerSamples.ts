// A call or a message for every function of every built-in reader. Each party and amount in them is a marked value.
import { type Abi, encodeFunctionData, encodePacked, erc20Abi, getAddress, parseAbi, zeroHash } from 'viem'
import { clerk, dai, fork, safe, usdc, weth } from './offlineSources'
import {
  callOf,
  cow,
  delegateRegistry,
  getAllowanceModuleDeployment,
  lifiCall,
  metaTransaction,
  released,
  routerCall,
  seaport,
  snapshotTypes,
  typesOf,
  zodiac,
} from './protocolSdks'

let serial = 0x1000
const someone = () => getAddress(`0x${'a7'.repeat(18)}${(serial++).toString(16)}`)
const some = () => BigInt(`0x5a5a${(serial++).toString(16)}`)

export const marks = {
  party: /(a7){18}[\da-f]{4}/gi,
  amountInHex: /5a5a[\da-f]{4}/g,
  amountInJson: /(?<=")1515\d{6}(?=")/g,
}

/** These name no party and no amount. */
const bookkeeping =
  /^(salt|counter|nonce|total\w+|\w*index|quoteId|prevModule|numerator|denominator|maximumFulfilled)$/i
const payment = () =>
  encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [someone(), some()] })

function fill({ type, name = '', components }: any, given): any {
  if (Object.hasOwn(given, name)) return given[name]()
  const [, item] = /^(.+)\[\]$/.exec(type) ?? []
  if (item) return [0, 1].map(() => fill({ type: item, name, components }, given))
  if (components) return Object.fromEntries(components.map((part) => [part.name, fill(part, given)]))
  if (type === 'address') return bookkeeping.test(name) ? clerk : someone()
  if (/int/.test(type)) return /int(8|16)$/.test(type) ? 0 : bookkeeping.test(name) ? 1n : some()
  if (type === 'bytes') return /data|payload|call/i.test(name) && name !== 'extraData' ? payment() : '0x'
  return { bool: true, string: '', bytes4: '0x12345678', bytes32: zeroHash }[type]
}

/** `given` makes the arguments of those names. */
const callsOf = (to, abi: Abi, names = /./, given = {}) =>
  abi.flatMap((item) =>
    item.type === 'function' && names.test(item.name)
      ? [
          {
            name: item.name,
            ...callOf(
              to,
              [item],
              item.name,
              item.inputs.map((input) => fill(input, given)),
            ),
          },
        ]
      : [],
  )

const written = (to, ...signatures: string[]) =>
  callsOf(to, parseAbi(signatures.map((each) => `function ${each}`)))
const openZeppelin = (name: string) => released(`@openzeppelin/contracts/build/contracts/${name}.json`).abi

function routerCalls(version: string) {
  const prices = version === '2.0' ? [] : [[some()]]
  const path = () =>
    encodePacked(
      ['address', 'uint24', 'address', 'uint24', 'address'],
      [someone(), 500, someone(), 500, someone()],
    )
  const details = () => ({ token: someone(), amount: some(), expiration: some(), nonce: 0 })
  const pool = () => ({ fee: 500, tickSpacing: 10, hooks: someone(), hookData: '0x' })
  const amounts = () => ({
    amountIn: some(),
    amountOutMinimum: some(),
    amountOut: some(),
    amountInMaximum: some(),
  })
  const single = () => ({
    poolKey: { currency0: someone(), currency1: someone(), ...pool() },
    zeroForOne: true,
    hookData: '0x',
    minHopPriceX36: some(),
    ...amounts(),
  })
  const along = () => ({
    currencyIn: someone(),
    currencyOut: someone(),
    path: [0, 1].map(() => ({ intermediateCurrency: someone(), ...pool() })),
    minHopPriceX36: [some(), some()],
    ...amounts(),
  })
  const commands = [
    ...['IN', 'OUT'].flatMap((side) => [
      [`V3_SWAP_EXACT_${side}`, someone(), some(), some(), path(), true, ...prices],
      [
        `V2_SWAP_EXACT_${side}`,
        someone(),
        some(),
        some(),
        [someone(), someone(), someone()],
        true,
        ...prices,
      ],
      ['V4_SWAP', [`SWAP_EXACT_${side}_SINGLE`, single()], [`SWAP_EXACT_${side}`, along()]],
    ]),
    [
      'V4_SWAP',
      ['SETTLE', someone(), some(), true],
      ['SETTLE_ALL', someone(), some()],
      ['TAKE', someone(), someone(), some()],
      ['TAKE_ALL', someone(), some()],
      ['TAKE_PORTION', someone(), someone(), 25],
    ],
    ...['PERMIT2_TRANSFER_FROM', 'SWEEP', 'TRANSFER', 'BALANCE_CHECK_ERC20'].map((name) => [
      name,
      someone(),
      someone(),
      some(),
    ]),
    ['PAY_PORTION', someone(), someone(), 25],
    ...(version === '2.0' ? [] : [['PAY_PORTION_FULL_PRECISION', someone(), someone(), some()]]),
    ...['WRAP_ETH', 'UNWRAP_WETH'].map((name) => [name, someone(), some()]),
    ['PERMIT2_PERMIT', { details: details(), spender: someone(), sigDeadline: some() }, '0x'],
    [
      'PERMIT2_PERMIT_BATCH',
      { details: [0, 1, 2, 3].map(details), spender: someone(), sigDeadline: some() },
      '0x',
    ],
    ['PERMIT2_TRANSFER_FROM_BATCH', [{ from: safe, to: someone(), amount: some(), token: someone() }]],
    [[['SWEEP', someone(), someone(), some()]]],
  ]
  return commands.map((command) => ({
    name: `router ${version} ${String(command[0]).slice(0, 27)}`,
    ...routerCall([command], { version, deadline: some() }),
  }))
}

const allowances = getAllowanceModuleDeployment({ network: '1' })
const seaportAddress = seaport.CROSS_CHAIN_SEAPORT_V1_6_ADDRESS
const ofItems = { itemType: () => seaport.ItemType.ERC1155, criteriaResolvers: () => [] }

export const sampleCalls: { name: string; to: string; data: `0x${string}` }[] = [
  ...['2.0', '2.1.1'].flatMap(routerCalls),
  ...callsOf(fork, cow.GPV2SettlementAbi, /^(setPreSignature|invalidateOrder)$/, {
    orderUid: () => encodePacked(['bytes32', 'address', 'uint32'], [zeroHash, someone(), Number(some())]),
  }),
  ...callsOf(fork, cow.EthFlowAbi, /^(createOrder|invalidateOrder)$/),
  ...callsOf(seaportAddress, seaport.SeaportABI, /^(fulfill|cancel|incrementCounter)/, {
    ...ofItems,
    basicOrderType: () => 20,
  }),
  ...callsOf(seaportAddress, seaport.SeaportABI, /^validate$/, { ...ofItems, offerer: () => safe }),
  ...[zodiac.rolesV1, zodiac.rolesV2].flatMap((abi) =>
    callsOf(
      fork,
      abi,
      /^(execTransaction|assignRoles|setDefaultRole|setAllowance|allow(Target|Function)|revoke|scope|unscope|(en|dis)ableModule)/,
    ),
  ),
  ...callsOf(fork, zodiac.delay, /^(executeNextTx|setTx)/),
  ...callsOf(
    allowances.networkAddresses[1],
    allowances.abi,
    /^((add|remove)Delegate|(set|reset|delete)Allowance|executeAllowanceTransfer)$/,
  ),
  ...callsOf(delegateRegistry.address, delegateRegistry.abi),
  ...[undefined, [[someone(), someone(), someone(), someone(), some(), '0x', true]]].map((swaps) => ({
    name: 'bridge',
    ...lifiCall({ receiver: someone(), depositor: someone(), token: someone(), amount: some(), swaps }),
  })),
  ...written(weth, 'withdraw(uint256)'),
  ...callsOf(dai, openZeppelin('ERC4626'), /^(deposit|mint|withdraw|redeem)$/),
  ...written(dai, 'requestRedeem(uint256)', 'delegate(address)'),
  ...callsOf(fork, openZeppelin('Ownable2Step'), /Ownership$/),
  ...callsOf(fork, openZeppelin('AccessControl'), /^(grant|revoke|renounce)Role$/),
  ...callsOf(fork, openZeppelin('TimelockController'), /^(schedule|execute|cancel|updateDelay)/),
  ...callsOf(fork, openZeppelin('IGovernor'), /^(propose|queue|execute|castVote|castVoteWithReason)$/),
  ...written(
    fork,
    ...['setOwner', 'setPendingAdmin', 'beginDefaultAdminTransfer', 'changeAdmin', 'upgradeTo'].map(
      (name) => `${name}(address)`,
    ),
    'changeProxyAdmin(address, address)',
    'upgrade(address, address)',
    'upgradeToAndCall(address, bytes data)',
    'upgradeAndCall(address, address, bytes data)',
    'multicall(bytes[] data)',
    'multicall(uint256, bytes[] data)',
    ...['aggregate', 'blockAndAggregate'].map((name) => `${name}((address to, bytes data)[])`),
    ...['tryAggregate', 'tryBlockAndAggregate'].map((name) => `${name}(bool, (address to, bytes data)[])`),
    'aggregate3((address to, bool mayFail, bytes data)[])',
    'aggregate3Value((address to, bool mayFail, uint256 value, bytes data)[])',
    ...['queue', 'execute', 'cancel'].map(
      (verb) => `${verb}Transaction(address, uint256, string, bytes data, uint256)`,
    ),
    'unwrapWETH9(uint256, address)',
    'sweepToken(address, uint256, address)',
    'requestDeposit(uint256, address, address)',
    'disperseEther(address[], uint256[])',
    ...['disperseToken', 'disperseTokenSimple'].map((name) => `${name}(address, address[], uint256[])`),
  ),
]

function typed(domain, types, given = {}) {
  const withParts = ({ name, type }: any): any => {
    const [, base, brackets] = /^(\w+)(.*)$/.exec(type) as string[]
    return types[base]
      ? { name, type: `tuple${brackets.replaceAll('2', '')}`, components: types[base].map(withParts) }
      : { name, type }
  }
  const [primaryType] = Object.keys(types)
  const data = { domain, types, primaryType, message: fill(withParts({ type: primaryType }), given) }
  return {
    name: primaryType,
    json: JSON.stringify(data, (_, value) => (typeof value === 'bigint' ? String(value) : value)),
  }
}

const ofSeaport = { name: 'Seaport', verifyingContract: seaportAddress }

export const sampleMessages: { name: string; json: string }[] = [
  typed(
    { verifyingContract: '0x9008D19f58AAbD9eD0D60971565AA8510560ab41' },
    typesOf({
      Order:
        'address sellToken,address buyToken,address receiver,uint256 sellAmount,uint256 buyAmount,uint32 validTo,bytes32 appData,uint256 feeAmount,string kind,bool partiallyFillable,string sellTokenBalance,string buyTokenBalance',
    }),
  ),
  typed(ofSeaport, seaport.EIP_712_ORDER_TYPE, ofItems),
  typed(
    ofSeaport,
    { BulkOrder: [{ name: 'tree', type: 'OrderComponents[2]' }], ...seaport.EIP_712_ORDER_TYPE },
    ofItems,
  ),
  ...['voteTypes', 'voteArrayTypes', 'proposalTypes', 'cancelProposalTypes', 'aliasTypes'].map((name) =>
    typed({ name: 'snapshot' }, snapshotTypes[name], { from: someone }),
  ),
  typed(
    { verifyingContract: usdc },
    typesOf({
      TransferWithAuthorization:
        'address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce',
    }),
  ),
  { name: 'MetaTransaction', json: JSON.stringify(metaTransaction(usdc, someone(), payment())) },
]
