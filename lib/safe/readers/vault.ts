import { formatAmount } from '../../core/amounts'
import { functionReader, standard } from './functionReader'
import { amountOf, type Field, forWhom, party, say, text } from './reader'

const signatures = [
  'function deposit(uint256 assets, address receiver)',
  'function mint(uint256 shares, address receiver)',
  'function withdraw(uint256 assets, address receiver, address owner)',
  'function redeem(uint256 shares, address receiver, address owner)',
  // ERC-7540, whose controller later claims what the request gives.
  'function requestDeposit(uint256 assets, address controller, address owner)',
  'function requestRedeem(uint256 shares, address controller, address owner)',
] as const

export const vault = functionReader(
  standard('ERC-4626'),
  signatures,
  ({ functionName, args }, { to }, scene) => {
    const [figure, receiver, owner = scene.account] = args
    const asset = scene.addressFrom(to, 'asset')
    const assets = asset ? amountOf(asset, figure) : text(`${formatAmount(figure, 0)} raw units`)
    const amount = ['deposit', 'withdraw', 'requestDeposit'].includes(functionName)
      ? assets
      : amountOf(to, figure)
    const verb = {
      deposit: say`Deposit ${amount} into`,
      mint: say`Buy ${amount} from`,
      withdraw: say`Withdraw ${amount} from`,
      redeem: say`Redeem ${amount} at`,
      requestDeposit: say`Ask to deposit ${amount} into`,
      requestRedeem: say`Ask to redeem ${amount} at`,
    }[functionName]
    const fields: Field[] = [
      ['Amount', amount],
      ['Vault', party(to)],
      ['Receiver', party(receiver)],
    ]
    if (asset) fields.push(['Its asset', party(asset)])
    if (owner !== scene.account) fields.push(['Taken from', party(owner)])
    return {
      sentence: say`${verb} the vault ${party(to)}${forWhom(receiver, scene.account)}`,
      fields,
      roles: [{ role: 'proceeds', party: receiver }],
    }
  },
)
