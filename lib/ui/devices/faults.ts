import { asRecord } from '../../core/json'
import type { FaultName } from '../../devices/device'
import type { WiredKind } from '../../domain/devices'

export type Fault = { name: FaultName; detail: string }

/** An error from the drivers' frame is no instance of this page's classes. */
export function faultOf(error: unknown): Fault {
  const { fault = 'unforeseen', message = error } = asRecord(error)
  return { name: fault as FaultName, detail: String(message) }
}

export const makerNames = { ledger: 'Ledger', trezor: 'Trezor' }

export function faultInWords(name: FaultName, kind: WiredKind): [title: string, wayOut: string] {
  const maker = makerNames[kind]
  switch (name) {
    case 'absent':
      return [
        `No ${maker} is plugged in.`,
        'Plug it in and unlock it. If it is plugged in already, the browser needs your permission to use it.',
      ]
    case 'pulled-out':
      return [
        `The ${maker} was unplugged half-way.`,
        'Shards got no signature. Plug it in again to start over.',
      ]
    case 'permission-withdrawn':
      return [`The browser no longer lets Shards use the ${maker}.`, 'Allow it again to go on.']
    case 'held':
      return [
        `Another program is using the ${maker}.`,
        kind === 'ledger'
          ? "Close Ledger's own app and any other wallet."
          : 'Close Trezor Suite, Trezor Bridge and any other wallet, or unplug the device and plug it in again.',
      ]
    case 'busy':
      return [
        `The ${maker} is busy with something else.`,
        'If it still shows an earlier request, reject that on the device, since Shards cannot take it back. Otherwise close any other wallet that uses it.',
      ]
    case 'locked':
      return [`The ${maker} is locked.`, 'Unlock it with your PIN.']
    case 'wrong-pin':
      return ['That PIN was wrong.', 'The device erases itself after too many wrong tries.']
    case 'wrong-app':
      return ['The Ethereum app is not open.', 'Open it on the Ledger.']
    case 'no-app':
      return ['This Ledger has no Ethereum app.', "Install it with Ledger's own app, and then close that."]
    case 'blind-signing-off':
      return [
        'Blind signing is turned off on the Ledger.',
        "It asks for that with every call that Ledger's servers have not described to it, and Shards does not contact them. Turn it on in the Ethereum app's settings, and compare each screen.",
      ]
    case 'refused':
      return [
        `You refused on the ${maker}.`,
        'Nothing was signed. If it showed anything other than what Shards lists, do not try again on this computer.',
      ]
    case 'other-key':
      return [
        `This is another ${maker}, or another passphrase.`,
        'It was not asked to sign. Plug in the right one, or use the passphrase of this account. If several are plugged in, trying again asks the next.',
      ]
    case 'not-set-up':
      return [
        `This ${maker} holds no wallet yet, or is waiting for an update.`,
        "Finish that in its maker's app.",
      ]
    case 'old-firmware':
      return [`This ${maker}'s software is too old for Safe signatures.`, "Update it in its maker's app."]
    case 'unsupported-model':
      return [
        'Shards cannot connect to a Trezor Safe 7.',
        'That model speaks only a newer, encrypted protocol. Add it to a browser wallet that supports it, and connect that wallet here.',
      ]
    case 'unforeseen':
      return [`The ${maker} could not do this.`, 'Unplug it and plug it in again.']
  }
}
