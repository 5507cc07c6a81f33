import { functionReader, standard } from './functionReader'
import { amountOf, type Field, party, say } from './reader'

const signatures = [
  'function unwrapWETH9(uint256 least, address recipient) payable',
  'function sweepToken(address token, uint256 least, address recipient) payable',
] as const

export const routerPayments = functionReader(
  standard("of Uniswap's routers"),
  signatures,
  ({ args }, { to }) => {
    const [token, least, recipient] = args.length === 3 ? args : [undefined, ...args]
    return {
      sentence: say`Pay out at least ${amountOf(token, least)} from the router to ${party(recipient)}`,
      fields: [
        ['Router', party(to)],
        ['Receiver', party(recipient)],
        ...(token ? [['Token', party(token)] as Field] : []),
      ],
      roles: [{ role: 'proceeds', party: recipient }],
    }
  },
)
