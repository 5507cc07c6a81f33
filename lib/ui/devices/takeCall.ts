import { randomId } from '../../core/ids'
import type { DeviceCall } from '../../domain/devices'
import { launch } from '../state/worker'

export const thisPage = randomId()

export const takeCall = ({ call }: Pick<DeviceCall, 'call'>, isByUser: boolean): void =>
  launch('takeDeviceCall', { call, page: thisPage, isByUser })
