import { asRecord, asText } from '../../core/json'
import { DeviceFault, type FaultName } from '../device'

/** The status words of Ledger's system and of its Ethereum app, and the tags of the kit's own errors. */
const faults: Record<string, FaultName> = {
  5501: 'wrong-app',
  5502: 'not-set-up',
  5515: 'locked',
  6511: 'wrong-app',
  6601: 'busy',
  6807: 'no-app',
  6901: 'busy',
  6982: 'locked',
  6985: 'refused',
  '6d00': 'old-firmware',
  '6e00': 'wrong-app',
  ConnectionOpeningError: 'held',
  DeviceDisconnectedBeforeSendingApdu: 'pulled-out',
  DeviceDisconnectedWhileSendingError: 'pulled-out',
  DeviceLockedError: 'locked',
  DeviceNotOnboardedError: 'not-set-up',
  SendApduTimeoutError: 'busy',
  SendCommandTimeoutError: 'busy',
}

/** The app has no status of its own for a call that needs blind signing, and answers "invalid data". */
export const mayNeedBlindSigning = (error: unknown): boolean => asRecord(error).errorCode === '6a80'

/** The kit's errors are plain objects. */
export function faultOf(error: unknown): DeviceFault {
  if (error instanceof DeviceFault) return error
  const {
    errorCode = '',
    _tag = '',
    message = asRecord(asRecord(error).originalError).message,
  } = asRecord(error)
  const fault = faults[asText(errorCode)] ?? faults[asText(_tag)]
  return fault
    ? new DeviceFault(fault)
    : new DeviceFault(
        'unforeseen',
        [message ?? _tag, errorCode && `(${errorCode})`].filter(Boolean).join(' '),
      )
}
