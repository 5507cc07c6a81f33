// Zodiac Roles. Version 1 numbers its roles, and version 2 names them.
import type { Address, Hex, ParseAbi } from 'viem'
import { formatAmount } from '../../../../core/amounts'
import type { Decoded } from '../../../readCall'
import { functionReader, standard } from '../../functionReader'
import {
  bytes,
  duration,
  type Field,
  type Phrase,
  party,
  type Reading,
  type Role,
  say,
  text,
  time,
  type Value,
} from '../../reader'
import { listed, nameInWord, optional, yesOrNo } from '../wording'
import { argumentField, conditionFields, isLimit, oneOf } from './conditions'
import { relay } from './modifier'

const signatures = [
  'function execTransactionWithRole(address to, uint256 value, bytes data, uint8 operation, uint16 role, bool mustSucceed)',
  'function execTransactionWithRole(address to, uint256 value, bytes data, uint8 operation, bytes32 role, bool mustSucceed)',
  'function execTransactionWithRoleReturnData(address to, uint256 value, bytes data, uint8 operation, uint16 role, bool mustSucceed)',
  'function execTransactionWithRoleReturnData(address to, uint256 value, bytes data, uint8 operation, bytes32 role, bool mustSucceed)',
  'function assignRoles(address member, uint16[] roles, bool[] holds)',
  'function assignRoles(address member, bytes32[] roles, bool[] holds)',
  'function setDefaultRole(address member, uint16 role)',
  'function setDefaultRole(address member, bytes32 role)',
  'function setAllowance(bytes32 key, uint128 balance, uint128 most, uint128 refill, uint64 period, uint64 since)',
  'function allowTarget(uint16 role, address target, uint8 options)',
  'function allowTarget(bytes32 role, address target, uint8 options)',
  'function scopeTarget(uint16 role, address target)',
  'function scopeTarget(bytes32 role, address target)',
  'function revokeTarget(uint16 role, address target)',
  'function revokeTarget(bytes32 role, address target)',
  'function scopeAllowFunction(uint16 role, address target, bytes4 selector, uint8 options)',
  'function allowFunction(bytes32 role, address target, bytes4 selector, uint8 options)',
  'function scopeRevokeFunction(uint16 role, address target, bytes4 selector)',
  'function revokeFunction(bytes32 role, address target, bytes4 selector)',
  'function scopeFunction(uint16 role, address target, bytes4 selector, bool[] isScoped, uint8[] kinds, uint8[] tests, bytes[] values, uint8 options)',
  'function scopeFunction(bytes32 role, address target, bytes4 selector, (uint8 parent, uint8 kind, uint8 operator, bytes value)[] conditions, uint8 options)',
  'function scopeFunctionExecutionOptions(uint16 role, address target, bytes4 selector, uint8 options)',
  'function scopeParameter(uint16 role, address target, bytes4 selector, uint256 index, uint8 kind, uint8 test, bytes value)',
  'function scopeParameterAsOneOf(uint16 role, address target, bytes4 selector, uint256 index, uint8 kind, bytes[] values)',
  'function unscopeParameter(uint16 role, address target, bytes4 selector, uint8 index)',
] as const

const nameOf = (role: number | Hex): Value => (typeof role === 'number' ? text(role) : nameInWord(role))

function assign(
  module: Address,
  member: Address,
  roles: readonly (number | Hex)[],
  holds: readonly boolean[],
): Reading | undefined {
  if (roles.length !== holds.length) return undefined
  const those = (isHeld: boolean): Phrase[] =>
    roles.flatMap((role, index) => (holds[index] === isHeld ? [say`the role ${nameOf(role)}`] : []))
  const [given, taken] = [those(true), those(false)]
  const change =
    given.length > 0
      ? say`Give ${party(member)} ${listed(given)}${taken.length > 0 ? say`, and take away ${listed(taken)},` : ''}`
      : say`Take ${taken.length > 0 ? listed(taken) : 'no role'} from ${party(member)}`
  return {
    sentence: say`${change} in the module ${party(module)}`,
    fields: [
      ['Module', party(module)],
      ['Member', party(member)],
      ...roles.map((role, index): Field => [holds[index] ? 'Gets the role' : 'Loses the role', nameOf(role)]),
    ],
    roles: given.length > 0 ? [{ role: 'control', party: member, right: 'role', over: module }] : [],
  }
}

/** `isWider` marks a change that may let the role do more. */
type Permission = { sentence: Phrase; isWider?: boolean; options?: number; fields?: Field[] }

type Others =
  | 'execTransactionWithRole'
  | 'execTransactionWithRoleReturnData'
  | 'assignRoles'
  | 'setDefaultRole'
  | 'setAllowance'
type Scoping = Exclude<Decoded<ParseAbi<typeof signatures>>, { functionName: Others }>

function permissionIn({ functionName, args }: Scoping): Permission {
  const [role, target] = [say`the role ${nameOf(args[0])}`, party(args[1])]
  const called = say`the function ${bytes(String(args[2]))} of ${target}`
  const limit = (...fields: Field[]): Permission => ({
    sentence: say`Set a condition on how ${role} calls ${called}`,
    isWider: true,
    fields,
  })
  switch (functionName) {
    case 'allowTarget':
      return { sentence: say`Let ${role} call any function of ${target}`, isWider: true, options: args[2] }
    case 'scopeTarget':
      return { sentence: say`Let ${role} call chosen functions of ${target}`, isWider: true }
    case 'revokeTarget':
      return { sentence: say`Stop ${role} from calling ${target}` }
    case 'allowFunction':
    case 'scopeAllowFunction':
      return {
        sentence: say`Let ${role} call ${called}, with any arguments`,
        isWider: true,
        options: args[3],
      }
    case 'revokeFunction':
    case 'scopeRevokeFunction':
      return { sentence: say`Stop ${role} from calling ${called}` }
    case 'scopeFunction':
      return {
        sentence: say`Let ${role} call ${called}, ${(args.length === 5 ? args[3].some(isLimit) : args[3].includes(true)) ? 'on conditions' : 'with any arguments'}`,
        isWider: true,
        options: args.length === 5 ? args[4] : args[7],
        fields:
          args.length === 5
            ? conditionFields(args[3])
            : args[3].flatMap((isScoped, at) =>
                isScoped ? [argumentField(at, args[4][at], args[5][at], args[6].slice(at, at + 1))] : [],
              ),
      }
    case 'scopeFunctionExecutionOptions':
      return { sentence: say`Change how ${role} may call ${called}`, isWider: true, options: args[3] }
    case 'scopeParameter':
      return limit(argumentField(args[3], args[4], args[5], [args[6]]))
    case 'scopeParameterAsOneOf':
      return limit(argumentField(args[3], args[4], oneOf, args[5]))
    case 'unscopeParameter':
      return {
        sentence: say`Let ${role} call ${called} with anything as argument ${text(args[3] + 1)}`,
        isWider: true,
      }
  }
}

function readPermission(decoded: Scoping, module: Address, account: Address): Reading {
  const [role, target] = decoded.args
  const { sentence, isWider, options, fields = [] } = permissionIn(decoded)
  const [maySend, mayDelegate] = [Boolean((options ?? 0) & 1), Boolean((options ?? 0) & 2)]
  const roles: Role[] = []
  // Whoever may call the Safe itself, or the module, can change the owners or the roles.
  if (isWider && (target === account || target === module))
    roles.push({ role: 'control', party: module, right: 'ownership', over: account })
  if (mayDelegate) roles.push({ role: 'control', party: target, right: 'role', over: module })
  if (isWider) roles.push({ role: 'unseen', party: module, what: 'who holds the role' })
  return {
    sentence: say`${sentence}${mayDelegate ? ', also with full control of the Safe' : ''}`,
    fields: [
      ['Module', party(module)],
      ['Role', nameOf(role)],
      ['Contract', party(target)],
      ...optional(
        options !== undefined,
        ['May send the native token', yesOrNo(maySend)],
        ['May make delegate calls', yesOrNo(mayDelegate)],
      ),
      ...fields,
    ],
    roles,
  }
}

const rawUnits = (amount: bigint): Value => text(`${formatAmount(amount, 0)} raw units`)

export const zodiacRoles = functionReader(
  standard("of Zodiac's Roles"),
  signatures,
  (decoded, { to }, scene) => {
    switch (decoded.functionName) {
      case 'execTransactionWithRole':
      case 'execTransactionWithRoleReturnData': {
        const { 4: role, 5: mustSucceed } = decoded.args
        const fields: Field[] = [
          ['Role', nameOf(role)],
          ['Goes on if the call fails', yesOrNo(!mustSucceed)],
        ]
        return relay(say`In the role ${nameOf(role)}`, to, decoded.args, fields, scene)
      }
      case 'assignRoles':
        return assign(to, decoded.args[0], decoded.args[1], decoded.args[2])
      case 'setDefaultRole': {
        const [member, role] = decoded.args
        return {
          sentence: say`Make ${nameOf(role)} the default role of ${party(member)} in the module ${party(to)}`,
          fields: [
            ['Module', party(to)],
            ['Member', party(member)],
            ['Role', nameOf(role)],
          ],
        }
      }
      case 'setAllowance': {
        const [key, balance, most, refill, period, since] = decoded.args
        return {
          sentence: say`Set the allowance ${nameInWord(key)} in the module ${party(to)} to ${rawUnits(balance)}`,
          fields: [
            ['Module', party(to)],
            ['Allowance', nameInWord(key)],
            ['Refilled by', rawUnits(refill)],
            ['Refilled every', period === 0n ? text('never') : duration(period)],
            ['Refilled up to', most === 0n ? text('no limit') : rawUnits(most)],
            ['Counted from', since === 0n ? text('when it is set') : time(since)],
          ],
        }
      }
      default:
        return readPermission(decoded, to, scene.account)
    }
  },
)
