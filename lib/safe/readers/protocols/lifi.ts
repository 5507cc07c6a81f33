// LI.FI's bridge calls. All begin with the same summary, which not every bridge is held to.
import { type Abi, type AbiParameter, type Address, type Hex, parseAbi } from 'viem'
import { addressInWord } from '../../../core/addresses'
import { builtInChains } from '../../../core/chains'
import { componentsOf, listIn } from '../../abiTypes'
import { functionIn } from '../../readCall'
import { readFunctions } from '../functionReader'
import {
  amountOf,
  bytes,
  type Field,
  forWhom,
  type Phrase,
  party,
  type Reader,
  type Reading,
  type Role,
  say,
  text,
  type Value,
} from '../reader'
import { lifiBridges } from './lifiBridges'
import { group, listed, numbered, optional, tokenOrCoin, yesOrNo } from './wording'

const diamond = '0x1231DEB6f5749EF6cE6943a275A1D3E7486F4EaE'
const chains = [1, 10, 56, 100, 137, 8453, 42161, 43114]
/** Stands for a receiver whose address has another form, and is among the bridge's own fields. */
const foreignReceiver = '0x11f111f111f111F111f111f111F111f111f111F1'

const structures = [
  'struct Summary { bytes32 id; string bridge; string integrator; address referrer; address token; address receiver; uint256 amount; uint256 chainId; bool hasSwaps; bool hasCall; }',
  'struct Swap { address exchange; address spender; address sold; address bought; uint256 amount; bytes data; bool isDeposit; }',
]

type Summary = {
  referrer: Address
  token: Address
  receiver: Address
  amount: bigint
  chainId: bigint
  hasCall: boolean
}
type Swap = {
  exchange: Address
  spender: Address
  sold: Address
  bought: Address
  amount: bigint
  data: Hex
  isDeposit: boolean
}

function rawValue(parameter: AbiParameter, value: unknown): Value {
  const [list, parts] = [listIn(parameter), componentsOf(parameter)]
  if (list) return numbered((value as unknown[]).map((item) => rawValue(list.item, item)))
  if (parts)
    return group(
      parts.map((part) => [
        part.name ?? '',
        rawValue(part, (value as Record<string, unknown>)[part.name ?? '']),
      ]),
    )
  if (parameter.type === 'address') return party(value as Address)
  return parameter.type.startsWith('bytes') ? bytes(value as Hex) : text(String(value))
}

/** An order that cannot be filled pays all of it back to these. */
const refundedIn = (details: object): Address[] =>
  Object.entries(details).flatMap(([name, value]) =>
    /refund|^depositor(Address)?$/i.test(name) &&
    /^0x(0{24})?[\da-f]{40}$/i.test(String(value)) &&
    BigInt(value) !== 0n
      ? [addressInWord(value)]
      : [],
  )

const swapStep = ({
  exchange,
  spender,
  sold,
  bought,
  amount,
  data,
}: Swap): Pick<Reading, 'sentence' | 'fields'> => ({
  sentence: say`Hand ${amountOf(tokenOrCoin(sold), amount)} to ${party(exchange)}`,
  fields: [
    ['Contract', party(exchange)],
    ...optional(spender !== exchange, ['Spender', party(spender)]),
    ...optional(tokenOrCoin(sold), ['Token given', party(sold)]),
    ['Token expected back', tokenOrCoin(bought) ? party(bought) : text('the native token')],
    ['Call data', bytes(data)],
  ],
})

/** What is taken from the caller for the swaps. */
function depositsIn(swaps: readonly Swap[]): Phrase[] {
  const sums = new Map<Address, bigint>()
  for (const { sold, amount, isDeposit } of swaps)
    if (isDeposit) sums.set(sold, (sums.get(sold) ?? 0n) + amount)
  return Array.from(sums, ([token, amount]) => [amountOf(tokenOrCoin(token), amount)])
}

function createRead(): Reader['readCall'] {
  const signatures = Object.entries(lifiBridges).flatMap(([name, fields]) => {
    const last = fields && `, (${fields}) details`
    return [
      `function startBridgeTokensVia${name}(Summary summary${last}) payable`,
      `function swapAndStartBridgeTokensVia${name}(Summary summary, Swap[] swaps${last}) payable`,
    ]
  })
  const abi: Abi = parseAbi([...structures, ...signatures])
  return readFunctions(abi, ({ functionName, args = [] }, { to, data }, { account }) => {
    const { token, receiver, amount, chainId, hasCall, referrer } = args[0] as Summary
    const swaps = functionName.startsWith('swap') ? (args[1] as Swap[]) : undefined
    const last = functionIn(abi, data)?.inputs.find(({ name }) => name === 'details')
    const details = last ? (args.at(-1) as object) : {}
    const network = builtInChains.find(({ id }) => BigInt(id) === chainId)?.name ?? `chain ${chainId}`
    const [sent, deposits] = [amountOf(tokenOrCoin(token), amount), depositsIn(swaps ?? [])]
    const lead = swaps
      ? say`Swap${deposits.length > 0 ? say` ${listed(deposits)}` : ''}, then bridge at least ${sent}`
      : say`Bridge ${sent}`
    const isForeign = receiver === foreignReceiver
    return {
      sentence: say`${lead} to ${network} through LI.FI${isForeign ? ', for an address of another form' : forWhom(receiver, account)}`,
      fields: [
        ['Bridge', text(functionName.replace(/^.*?Via/, ''))],
        ...optional(tokenOrCoin(token), ['Token', party(token)]),
        ['To chain', text(chainId)],
        [isForeign ? 'Placeholder for the receiver' : 'Receiver', party(receiver)],
        ['Calls a contract on arrival', yesOrNo(hasCall)],
        ...optional(BigInt(referrer), ['Referrer', party(referrer)]),
        ...(last ? [["The bridge's own fields, raw", rawValue(last, details)] as Field] : []),
        ['Contract', party(to)],
      ],
      steps: swaps?.map(swapStep),
      roles: [
        ...[...(isForeign ? [] : [receiver]), ...refundedIn(details)].map(
          (each): Role => ({ role: 'proceeds', party: each }),
        ),
        { role: 'unseen', party: to, what: `what arrives on ${network}, or who controls the receiver there` },
      ],
    }
  })
}

let read: Reader['readCall']

export const lifiBridge: Reader = {
  source: 'Shards',
  readCall(call, scene) {
    if (call.to !== diamond || !chains.includes(scene.chainId)) return undefined
    // Its seventy signatures are parsed only when they are needed, and not as the worker starts.
    read ??= createRead()
    return read?.(call, scene)
  },
}
