import { type DeviceCall, isUnanswered } from '../../domain/devices'
import { useRow } from '../state/tables'
import { thisPage } from './takeCall'

/** The call that this page speaks to a device for. Its dialog is then open, and nothing may cover the screens that it lists. */
export function useOwnCall(): DeviceCall | undefined {
  const call = useRow('deviceCalls', 'device')
  return isUnanswered(call) && call.page === thisPage ? call : undefined
}
