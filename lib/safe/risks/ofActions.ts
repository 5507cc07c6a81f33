import { keccak256, zeroAddress } from 'viem'
import type { Action, Setting } from '../decode'
import { deploymentAt, singletonVersion } from '../deployments'
import { nameIn } from '../describe'
import { rolesOf } from '../roles'
import { roleRisks } from './ofRoles'
import { caution, grave, isPlainKey, type Risk, type RiskContext } from './risk'

/** @deprecated Import it from './ofGrants'. */
export { grantRisks } from './ofGrants'

function settingRisks(setting: Setting): Risk[] {
  if (!('target' in setting) || setting.change === 'disable-module') return []
  const { change, target } = setting
  if (change === 'singleton')
    return [
      (singletonVersion(target) ? caution : grave)(
        'singleton',
        "Replaces the Safe's code",
        'The singleton decides everything that the Safe does, including who may sign.',
      ),
    ]
  if (change === 'enable-module')
    return [grave('module', 'Enables a module', 'A module can move every asset with no signature at all.')]
  if (change !== 'fallback-handler')
    return [
      target === zeroAddress
        ? caution('guard', 'Removes a guard', 'Its checks will no longer protect the Safe.')
        : grave(
            'guard',
            'Sets a guard',
            'A guard can block every later transaction, including its own removal.',
          ),
    ]
  const isHarmless = target === zeroAddress || deploymentAt(target)?.name.endsWith('Handler')
  return [
    (isHarmless ? caution : grave)(
      'handler',
      'Changes the fallback handler',
      'The handler decides which signatures other contracts take to be from this Safe.',
    ),
  ]
}

function ownRisks(action: Action, context: RiskContext): Risk[] {
  const { words, isExplained, parties } = context
  const { to, data } = action.call
  const risks: Risk[] = []
  if (action.isOdd)
    risks.push(
      caution(
        'odd-data',
        'The call has extra or unusual bytes',
        'They are signed too, and Shards cannot tell what the contract makes of them.',
      ),
    )
  if (data !== '0x' && parties?.[to]?.hasCode === false && isPlainKey(context, to))
    risks.push(
      caution(
        'call-no-code',
        `There is no contract at ${nameIn(words, to)}`,
        `The call will seem to succeed and do nothing${action.call.value > 0n ? ', and what it pays stays there' : ''}. The address may be that of another network.`,
      ),
    )
  switch (action.kind) {
    case 'unknown':
      if (action.isOpaque)
        risks.push(
          grave(
            'unreadable',
            'Part of this cannot be read',
            'It is malformed or nested too deep, and could hold any call.',
          ),
        )
      else if (action.call.operation === 1)
        risks.push(
          grave(
            'delegate-call',
            `Delegate call to ${action.call.to}`,
            'This is no known Safe library. Its code runs as the Safe, and can replace the owners or take everything, whatever its function is called.',
          ),
        )
      else if (to === action.account && !action.isByContract)
        risks.push(
          grave(
            'self-call',
            'An unknown call from the Safe to itself',
            'Such calls carry the authority to change its settings.',
          ),
        )
      break
    case 'setting':
      risks.push(...settingRisks(action.setting))
      break
    case 'upgrade':
      risks.push(
        caution(
          'singleton',
          "Replaces the Safe's code",
          `It moves to Safe ${action.version}, and signatures that are already collected may stop working.`,
        ),
      )
      break
    case 'approve-hash':
    case 'sign-message':
      if (!isExplained(action.kind === 'approve-hash' ? action.hash : action.digest))
        risks.push(
          grave(
            'blind-hash',
            'Approves a bare hash',
            'Shards does not hold what is behind it, which could be anything. Open that proposal first.',
          ),
        )
      break
  }
  return risks
}

/** The risks of one call, without those of the calls within it. */
export function actionRisks(action: Action, context: RiskContext): Risk[] {
  const { call, account } = action
  const withSubject = (risk: Risk): Risk => ({ ...risk, subject: `${call.to} ${keccak256(call.data)}` })
  return [
    ...ownRisks(action, context).map(withSubject),
    ...roleRisks(rolesOf(action, context.words.tokens), account, context),
  ]
}
