import { functionReader, standard } from '../../functionReader'
import { duration, type Phrase, party, type Reading, say, text } from '../../reader'
import { relay } from './modifier'

const signatures = [
  'function executeNextTx(address to, uint256 value, bytes data, uint8 operation)',
  'function setTxCooldown(uint256 seconds)',
  'function setTxExpiration(uint256 seconds)',
  'function setTxNonce(uint256 nonce)',
] as const

export const zodiacDelay = functionReader(
  standard("of Zodiac's Delay"),
  signatures,
  ({ functionName, args }, { to }, scene) => {
    const delay = say`the delay module ${party(to)}`
    const setting = (sentence: Phrase): Reading => ({ sentence, fields: [['Module', party(to)]] })
    switch (functionName) {
      case 'executeNextTx':
        return relay(say`Run what waits in ${delay}`, to, args, [], scene)
      case 'setTxCooldown':
        return setting(
          args[0] === 0n
            ? say`Let transactions pass ${delay} with no wait`
            : say`Make transactions wait ${duration(args[0])} in ${delay}`,
        )
      case 'setTxExpiration':
        return setting(
          args[0] === 0n
            ? say`Let transactions in ${delay} never expire`
            : say`Keep transactions in ${delay} valid after their wait: ${duration(args[0])}`,
        )
      case 'setTxNonce':
        return setting(say`Cancel all that waits in ${delay} before number ${text(args[0])}`)
    }
  },
)
