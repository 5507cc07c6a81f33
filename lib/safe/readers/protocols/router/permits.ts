// Commands that go through Permit2, for the router's caller.
import { type Address, parseAbiParameters } from 'viem'
import { amountOf, type Field, party, say, text, time } from '../../reader'
import { listed } from '../wording'
import { fixed, nameOf, recipientIn, type Setting, type Step, stepReader } from './step'

type Details = { token: Address; amount: bigint; expiration: number }

const permit = (details: readonly Details[], spender: Address, deadline: bigint, setting: Setting): Step => ({
  sentence: say`Let ${nameOf(setting, spender)} spend ${listed(details.map(({ token, amount }) => [amountOf(token, amount)]))} through Permit2`,
  fields: [
    ['Spender', party(spender)],
    ...details.flatMap(({ token, amount, expiration }): Field[] => [
      ['Token', party(token)],
      ['Amount', amountOf(token, amount)],
      ['The approval ends', expiration === 0 ? text('with the block in which it is set') : time(expiration)],
    ]),
    ['The signature can be handed in until', time(deadline)],
  ],
  roles: details.map(({ token, amount }) => ({
    role: 'spender',
    grant: { kind: 'permit2', token, spender },
    amount,
  })),
})

const details = 'struct Details { address token; uint160 amount; uint48 expiration; uint48 nonce; }'

export const permitOne = stepReader(
  parseAbiParameters(['(Details one, address spender, uint256 deadline), bytes', details]),
  ([{ one, spender, deadline }], setting) => permit([one], spender, deadline, setting),
)

export const permitMany = stepReader(
  parseAbiParameters(['(Details[] many, address spender, uint256 deadline), bytes', details]),
  ([{ many, spender, deadline }], setting) => permit(many, spender, deadline, setting),
)

type Pull = { from: Address; to: Address; token: Address; amount: bigint }

const pull = ({ from, to, token, amount }: Pull, setting: Setting): Step => ({
  sentence: say`Send ${amountOf(token, amount)} from ${party(from)} to ${nameOf(setting, to)} through Permit2`,
  fields: [
    ['From', party(from)],
    ['To', party(to)],
    ['Token', party(token)],
  ],
  moves: [{ from, to, token, size: fixed(amount) }],
})

export const pullOne = stepReader(
  parseAbiParameters('address, address, uint160'),
  ([token, to, amount], setting) =>
    pull({ from: setting.account, to: recipientIn(setting, to), token, amount }, setting),
)

/** The list goes to Permit2 as it is, so no address in it stands for another. */
export const pullMany = stepReader(
  parseAbiParameters('(address from, address to, uint160 amount, address token)[]'),
  ([pulls], setting) =>
    pulls.every(({ from }) => from === setting.account)
      ? { sentence: ['Send through Permit2'], fields: [], steps: pulls.map((each) => pull(each, setting)) }
      : undefined,
)
