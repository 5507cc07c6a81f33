import type { Address } from 'viem'
import { type Action, callsContracts } from '../decode'
import { symbolOf } from '../describe'
import { changedControls, controlNames, type Effects } from '../effects'
import type { Role } from '../readers/reader'
import { flowRisks } from './ofFlows'
import { partyRisks } from './ofRecipients'
import { roleRisks } from './ofRoles'
import { tokenRisks } from './ofTokens'
import { caution, grave, note, type Risk, type RiskContext } from './risk'

function hiddenChangeRisks(actions: readonly Action[], safe: Address, effects: Effects): Risk[] {
  const announced = actions
    .filter(({ account }) => account === safe)
    .flatMap((action): string[] => {
      if (action.kind === 'upgrade') return ['singleton', 'fallback handler']
      if (action.kind !== 'setting') return []
      const { change } = action.setting
      return 'target' in action.setting
        ? [change.endsWith('-module') ? 'modules' : change.replace('-', ' ')]
        : ['owners', 'threshold']
    })
  const hidden = changedControls(effects)
    .map((name) => controlNames[name])
    .filter((name) => !announced.includes(name))
  if (hidden.length === 0) return []
  const why = 'The simulation shows it, though nothing in the call says so.'
  return [grave('hidden-change', `Secretly changes the Safe's ${hidden.join(', ')}`, why, hidden.join())]
}

/** What `actions` were found to do when `account` made them. */
export function effectRisks(
  account: Address,
  actions: readonly Action[],
  effects: Effects,
  context: RiskContext,
): Risk[] {
  const { assets, grants, elsewhere } = effects
  const roles = [
    ...grants.map(({ grant, amount }): Role => ({ role: 'spender', grant, amount })),
    ...(elsewhere?.handovers ?? []).map((handover): Role => ({ role: 'control', ...handover })),
  ]
  const gainers = (elsewhere?.balances ?? []).filter(({ amount }) => amount > 0n).map(({ party }) => party)
  return [
    ...flowRisks(account, actions, effects, context),
    ...roleRisks(roles, account, context),
    ...partyRisks(roles, gainers, context).filter(({ code }) => code === 'look-alike'),
    ...assets.flatMap(({ token }) => (token ? tokenRisks(token, context) : [])),
    ...(elsewhere?.refusing ?? []).map((token) =>
      grave(
        'returns-false',
        `${symbolOf(context.words, token)} refuses, but the transaction would still succeed`,
        'The token answers with false and does nothing. The nonce is used, and it looks as if it had been done.',
        token,
      ),
    ),
  ]
}

function logGaps(actions: readonly Action[], { elsewhere }: Effects): Risk[] {
  if (elsewhere?.hasLogs !== false || !callsContracts(actions)) return []
  const why =
    'This node has no eth_simulateV1. A role that is granted, or a payee that a contract keeps in its storage, would be missed.'
  return [note('unchecked', 'The events were not checked', why, 'logs')]
}

function outcomeRisks(actions: Action[], context: RiskContext): Risk[] {
  const { simulation, safe } = context
  const now = actions.filter(({ isLater }) => !isLater)
  if (!simulation) return []
  switch (simulation.outcome) {
    case 'succeeds':
      return [
        ...hiddenChangeRisks(now, safe, simulation.effects),
        ...effectRisks(safe, now, simulation.effects, context),
        ...logGaps(now, simulation.effects),
      ]
    case 'fails':
      // A rejection uses its nonce either way.
      if (actions[0]?.kind === 'rejection') return []
      return [
        caution(
          'would-fail',
          `This transaction would fail: ${simulation.reason}.`,
          'If it can run later, it may do what no simulation has shown.',
        ),
      ]
    default: {
      const reason =
        simulation.outcome === 'runs' ? 'This node can tell only that it would not fail.' : simulation.reason
      return [
        note(
          'not-simulated',
          'Not simulated',
          `${reason} What it does to assets, approvals and settings is unknown.`,
        ),
      ]
    }
  }
}

/** What the simulation found and the call data did not announce. */
export function simulationRisks(actions: Action[], context: RiskContext): Risk[] {
  const effects = context.simulation?.withoutQueue
  const simulation = effects && ({ outcome: 'succeeds', effects, queuedBefore: 0, unknownBefore: 0 } as const)
  const alone = simulation ? outcomeRisks(actions, { ...context, simulation }) : []
  return [
    ...outcomeRisks(actions, context),
    ...alone
      .filter(({ level }) => level === 'grave')
      .map((risk) => ({
        ...risk,
        why: `${risk.why} This is what happens if the transactions before it are rejected.`,
      })),
  ]
}
