// How Uniswap's older routers, and their many forks, pay out what a swap has left in them.
import { parseAbi } from 'viem'
import { functionReader, standard } from './functionReader'
import { amountOf, type Field, party, say } from './reader'

const abi = parseAbi([
  'function unwrapWETH9(uint256 least, address recipient) payable',
  'function sweepToken(address token, uint256 least, address recipient) payable',
])

export const routerPayments = functionReader(standard("of Uniswap's routers"), abi, ({ args }, { to }) => {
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
})
