// Who owns a contract, who has its roles, and whose code it runs.
import { type Address, type Hex, keccak256, toHex, zeroAddress, zeroHash } from 'viem'
import { shorten } from '../../core/text'
import { call } from '../transactions'
import { functionReader, standard } from './functionReader'
import { bytes, type Field, type Handover, party, type Reading, type Role, say, text } from './reader'

const gains = (party: Address, right: Handover['right'], over: Address): Role[] => [
  { role: 'control', party, right, over },
]

const handOver = (contract: Address, heir: Address): Reading => ({
  sentence:
    heir === zeroAddress
      ? say`Give up the ownership of ${party(contract)} for good`
      : say`Hand the ownership of ${party(contract)} to ${party(heir)}`,
  fields: [
    ['Contract', party(contract)],
    ...(heir === zeroAddress ? [] : [['New owner', party(heir)] as Field]),
  ],
  roles: gains(heir, 'ownership', contract),
})

const ownableSignatures = [
  'function transferOwnership(address heir)',
  'function setOwner(address heir)',
  'function setPendingAdmin(address heir)',
  'function beginDefaultAdminTransfer(address heir)',
  'function changeAdmin(address heir)',
  'function changeProxyAdmin(address proxy, address heir)',
  'function renounceOwnership()',
  'function acceptOwnership()',
] as const

export const ownable = functionReader(
  standard('Ownable'),
  ownableSignatures,
  (decoded, { to }, { addressFrom }) => {
    switch (decoded.functionName) {
      case 'acceptOwnership':
        return { sentence: say`Accept the ownership of ${party(to)}`, fields: [['Contract', party(to)]] }
      case 'renounceOwnership':
        return handOver(to, zeroAddress)
      case 'changeProxyAdmin':
        return handOver(...decoded.args)
      default:
        return decoded.args[0] === zeroAddress &&
          addressFrom(to, decoded.functionName === 'setPendingAdmin' ? 'pendingAdmin' : 'pendingOwner')
          ? {
              sentence: say`Withdraw the offer of the ownership of ${party(to)}`,
              fields: [['Contract', party(to)]],
            }
          : handOver(to, decoded.args[0])
    }
  },
)

const commonRoles = [
  'ADMIN',
  'BURNER',
  'CANCELLER',
  'EXECUTOR',
  'MINTER',
  'OPERATOR',
  'PAUSER',
  'PROPOSER',
  'UPGRADER',
]

/** A role is the hash of its name, so a name that gives the hash is a fact. */
const nameOfRole = (role: Hex): string =>
  role === zeroHash
    ? 'DEFAULT_ADMIN_ROLE'
    : (commonRoles.map((name) => `${name}_ROLE`).find((name) => keccak256(toHex(name)) === role) ??
      shorten(role, 10))

const accessSignatures = [
  'function grantRole(bytes32 role, address holder)',
  'function revokeRole(bytes32 role, address holder)',
  'function renounceRole(bytes32 role, address holder)',
] as const

export const accessControl = functionReader(
  standard('AccessControl'),
  accessSignatures,
  ({ functionName, args: [role, holder] }, { to }, { account }) => {
    const what = say`the role ${text(nameOfRole(role))} of ${party(to)}`
    const fields: Field[] = [
      ['Contract', party(to)],
      ['Holder', party(holder)],
      ['Role', bytes(role)],
    ]
    if (functionName === 'grantRole')
      return { sentence: say`Grant ${what} to ${party(holder)}`, fields, roles: gains(holder, 'role', to) }
    return holder === account
      ? {
          sentence: say`Give up ${what}`,
          fields,
          roles: role === zeroHash ? gains(zeroAddress, 'ownership', to) : [],
        }
      : { sentence: say`Take ${what} from ${party(holder)}`, fields }
  },
)

const upgrade = (proxy: Address, code: Address, data: Hex, account: Address): Reading => ({
  sentence: say`Replace the code of ${party(proxy)} with ${party(code)}`,
  fields: [
    ['Proxy', party(proxy)],
    ['New code', party(code)],
  ],
  roles: gains(code, 'code', proxy),
  calls: data === '0x' ? [] : [{ call: call(proxy, data), account }],
})

const proxySignatures = [
  'function upgradeTo(address code)',
  'function upgradeToAndCall(address code, bytes data) payable',
  'function upgrade(address proxy, address code)',
  'function upgradeAndCall(address proxy, address code, bytes data) payable',
] as const

export const proxy = functionReader(
  standard('ERC-1967'),
  proxySignatures,
  ({ functionName, args }, { to }, { account }) =>
    functionName === 'upgradeTo' || functionName === 'upgradeToAndCall'
      ? upgrade(to, args[0], args[1] ?? '0x', account)
      : upgrade(args[0], args[1], args[2] ?? '0x', to),
)

export const votes = functionReader(
  standard('ERC-5805'),
  ['function delegate(address delegate)'] as const,
  ({ args: [delegate] }, { to }) => ({
    sentence:
      delegate === zeroAddress
        ? say`Stop delegating the votes of ${party(to)}`
        : say`Delegate the votes of ${party(to)} to ${party(delegate)}`,
    fields: [
      ['Token', party(to)],
      ['Delegate', party(delegate)],
    ],
    roles: delegate === zeroAddress ? [] : gains(delegate, 'votes', to),
  }),
)
