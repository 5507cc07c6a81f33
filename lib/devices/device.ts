// What a page needs of a device. The drivers run in a frame of their own, so only plain data and functions cross.
import type { Address, Hex } from 'viem'
import type { Scheme } from '../domain/derivationPaths'
import type { DeviceAsk } from '../domain/devices'

/** One thing that a device displays. `note` stands for what Shards cannot know, such as its name for a currency. */
export type Screen = { label: string; value?: string; note?: string }

/** `otherwise` is what it displays under a setting that it does not report. */
export type Display = { screens: Screen[]; remark?: string; otherwise?: { when: string; screens: Screen[] } }

/** What the device waits for its user to do. */
export type Prompt = 'unlock' | 'open-app' | 'checks-offer' | 'passphrase' | 'confirm'

export type Host = {
  prompt(prompt: Prompt | undefined): void
  expect(display: Display): void
  /** The places of the digits on the device's shuffled keypad. */
  askPin(): Promise<string>
  /** Nothing means that it is typed on the device. */
  askPassphrase(canTypeOnDevice: boolean): Promise<string | undefined>
}

export type AccountSource = {
  name: string
  schemes: Scheme[]
  fingerprint?: Hex
  address(path: string): Promise<Address>
}

export type Device = AccountSource & {
  /** Has it display the address, and waits for its user to agree. */
  showAddress(path: string): Promise<Address>
  /** Its answer begins with `r` and `s`. */
  sign(signer: { path: string; account: Address }, ask: DeviceAsk): Promise<Hex>
  close(): Promise<void>
}

export type FaultName =
  | 'absent'
  | 'pulled-out'
  | 'permission-withdrawn'
  | 'held'
  | 'busy'
  | 'locked'
  | 'wrong-pin'
  | 'wrong-app'
  | 'no-app'
  | 'blind-signing-off'
  | 'refused'
  | 'other-key'
  | 'not-set-up'
  | 'old-firmware'
  | 'unsupported-model'
  | 'unforeseen'

/** `message` is what the device said, or what else explains the fault. */
export class DeviceFault extends Error {
  constructor(
    readonly fault: FaultName,
    detail = '',
  ) {
    super(detail)
  }
}
