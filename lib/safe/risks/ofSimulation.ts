import type { Action } from '../decode'
import { changedControls, controlNames } from '../effects'
import { grantRisks } from './ofActions'
import type { Circumstances, Risk } from './risk'
import { grave } from './risk'

/** What the simulation found and the call data did not announce. */
export function simulationRisks(actions: Action[], circumstances: Circumstances): Risk[] {
  const { simulation } = circumstances
  if (simulation?.outcome !== 'succeeds') return []
  const announced = actions.flatMap((action): string[] => {
    if (action.kind === 'upgrade') return ['singleton', 'fallback handler']
    if (action.kind !== 'setting') return []
    const { change } = action.setting
    return 'target' in action.setting
      ? [change.endsWith('-module') ? 'modules' : change.replace('-', ' ')]
      : ['owners', 'threshold']
  })
  const hidden = changedControls(simulation.effects)
    .map((name) => controlNames[name])
    .filter((name) => !announced.includes(name))
  const grants = simulation.effects.grants.flatMap(({ grant, amount }) =>
    grantRisks(circumstances, grant, amount),
  )
  return hidden.length > 0
    ? [
        grave(
          'hidden-change',
          `Secretly changes the Safe's ${hidden.join(', ')}`,
          'The simulation shows it, though nothing in the call says so.',
        ),
        ...grants,
      ]
    : grants
}
