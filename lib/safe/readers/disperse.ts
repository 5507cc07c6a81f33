import { count } from '../../core/text'
import { functionReader, standard } from './functionReader'
import { amountOf, type Field, party, say } from './reader'

const signatures = [
  'function disperseEther(address[] recipients, uint256[] amounts) payable',
  'function disperseToken(address token, address[] recipients, uint256[] amounts)',
  'function disperseTokenSimple(address token, address[] recipients, uint256[] amounts)',
] as const

export const disperse = functionReader(
  standard('Disperse'),
  signatures,
  ({ args }, { to: relay }, { account }) => {
    const [token, recipients, amounts] = args.length === 3 ? args : [undefined, ...args]
    if (recipients.length !== amounts.length) return undefined
    const payments = recipients.map((to, index) => ({
      from: account,
      to,
      token,
      amount: amounts[index] ?? 0n,
    }))
    const total = amountOf(
      token,
      amounts.reduce((sum, amount) => sum + amount, 0n),
    )
    return {
      sentence: say`Send ${total} to ${count(recipients.length, 'recipient')} through ${party(relay)}`,
      fields: [
        ['Contract', party(relay)],
        ...(token ? [['Token', party(token)] as Field] : []),
        ...payments.flatMap(({ to, amount }, index): Field[] => [
          [`Recipient ${index + 1}`, party(to)],
          [`Amount ${index + 1}`, amountOf(token, amount)],
        ]),
      ],
      roles: payments.map((payment) => ({ role: 'payment', ...payment })),
    }
  },
)
