import { zeroAddress } from 'viem'
import { hasHiddenCharacters } from '../../core/text'
import { type Action, type Setting, tokenOf } from '../decode'
import { deploymentAt, singletonVersion } from '../deployments'
import { nameIn, symbolOf } from '../describe'
import { type Grant, isUnlimited } from '../tokens'
import type { Circumstances, Risk } from './risk'
import { caution, grave } from './risk'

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

export function grantRisks({ words }: Circumstances, grant: Grant, amount: bigint): Risk[] {
  const isTotal =
    grant.kind === 'collection'
      ? amount > 0n
      : isUnlimited(amount) && words.tokens[grant.token]?.standard !== 'erc721'
  return isTotal
    ? [
        caution(
          'unlimited',
          `Unlimited approval of ${symbolOf(words, grant.token)}`,
          `${nameIn(words, grant.spender)} can take all of it, now and later, with no further signature.`,
        ),
      ]
    : []
}

export function actionRisks(action: Action, circumstances: Circumstances): Risk[] {
  const { words, isExplained } = circumstances
  const token = tokenOf(action)
  const risks: Risk[] = []
  if (action.isOdd)
    risks.push(
      caution(
        'odd-data',
        'The call has extra or unusual bytes',
        'They are signed too, and Shards cannot tell what the contract makes of them.',
      ),
    )
  if (token && hasHiddenCharacters(words.tokens[token]?.symbol ?? ''))
    risks.push(
      grave(
        'hidden-characters',
        "A token's name hides characters",
        'Hidden and direction-changing characters let a fake pass for a real token.',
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
      else if (action.call.to === action.account)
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
    case 'grant':
      risks.push(...grantRisks(circumstances, action.grant, action.amount))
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
