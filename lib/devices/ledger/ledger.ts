import type { ContextModule } from '@ledgerhq/context-module'
import {
  type DeviceActionState,
  DeviceActionStatus,
  DeviceManagementKitBuilder,
  DeviceModelId,
  GetAppAndVersionCommand,
  UserInteractionRequired,
} from '@ledgerhq/device-management-kit'
import {
  type Signature,
  SignerEthBuilder,
  SignTypedDataDAStateStep,
} from '@ledgerhq/device-signer-kit-ethereum'
import { webHidTransportFactory } from '@ledgerhq/device-transport-kit-web-hid'
import { filter, firstValueFrom, lastValueFrom, type Observable, tap, timeout } from 'rxjs'
import { type Address, concatHex, getAddress, type Hex, hexToBytes } from 'viem'
import { second } from '../../core/constants'
import { usualSchemes } from '../../domain/derivationPaths'
import { type Device, DeviceFault, type Host, type Prompt } from '../device'
import { displayOfHashes, displayOfMessage, displayOfTransaction, displayOfTypedData } from './display'
import { faultOf, mayNeedBlindSigning } from './faults'

/** The kit's own module would send each transaction to Ledger's servers, and report each blind signature there. */
const noContext: ContextModule = {
  getContexts: async () => [],
  getFieldContext: () => Promise.reject(new Error('Shards asks no server of Ledger.')),
  getTypedDataFilters: async () => ({ type: 'error', error: new Error('Shards asks no server of Ledger.') }),
  report: async () => {},
}

const prompts: Record<string, Prompt> = {
  [UserInteractionRequired.UnlockDevice]: 'unlock',
  [UserInteractionRequired.ConfirmOpenApp]: 'open-app',
  [UserInteractionRequired.Web3ChecksOptIn]: 'checks-offer',
}

const withButtons = [DeviceModelId.NANO_S, DeviceModelId.NANO_SP, DeviceModelId.NANO_X]

/** For an answer that needs no person. */
const patience = 4 * second

const getAppConfiguration = Uint8Array.of(0xe0, 0x06, 0, 0, 0)

type Progress = { requiredUserInteraction: string; step?: string }
type Action<Output> = { observable: Observable<DeviceActionState<Output, unknown, Progress>>; cancel(): void }

const throwFault = (error: unknown): Promise<never> => Promise.reject(faultOf(error))

export async function openLedger(host: Host, index: number): Promise<Device> {
  const dmk = new DeviceManagementKitBuilder().addTransport(webHidTransportFactory).build()

  async function connect(): Promise<{ sessionId: string; model: DeviceModelId; name: string }> {
    const listing = dmk.listenToAvailableDevices({}).pipe(
      filter((all) => all.length > index),
      timeout(patience),
    )
    const device = (await firstValueFrom(listing))[index]
    if (!device) throw new DeviceFault('absent')
    const sessionId = await dmk.connect({ device, sessionRefresherOptions: { isRefresherDisabled: true } })
    // One that another program holds, or that still shows an earlier request, does not answer.
    await dmk.sendCommand({ sessionId, command: new GetAppAndVersionCommand(), abortTimeout: patience })
    return { sessionId, ...device.deviceModel }
  }

  const { sessionId, model, name } = await connect().catch((error: unknown) => {
    dmk.close()
    return throwFault(error)
  })
  const signer = new SignerEthBuilder({ dmk, sessionId }).withContextModule(noContext).build()
  const hasTouchScreen = !withButtons.includes(model)

  async function allowsBlindSigning(): Promise<boolean> {
    const { data } = await dmk.sendApdu({ sessionId, apdu: getAppConfiguration, abortTimeout: patience })
    return ((data[0] ?? 0) & 1) === 1
  }

  let stopAction = (): void => {}

  async function run<Output>(
    { observable, cancel }: Action<Output>,
    onStep?: (step?: string) => void,
  ): Promise<Output> {
    stopAction = cancel
    const follow = tap<DeviceActionState<Output, unknown, Progress>>((state) => {
      if (state.status !== DeviceActionStatus.Pending) return
      const { requiredUserInteraction: wanted, step } = state.intermediateValue
      host.prompt(wanted === UserInteractionRequired.None ? undefined : (prompts[wanted] ?? 'confirm'))
      onStep?.(step)
    })
    const end = await lastValueFrom(observable.pipe(follow)).catch(throwFault)
    if (end.status === DeviceActionStatus.Completed) return end.output
    const error = end.status === DeviceActionStatus.Error ? end.error : undefined
    if (mayNeedBlindSigning(error) && !(await allowsBlindSigning().catch(throwFault)))
      throw new DeviceFault('blind-signing-off')
    throw faultOf(error)
  }

  const inKit = (path: string): string => path.slice('m/'.length)
  const addressAt = async (path: string, checkOnDevice: boolean): Promise<Address> =>
    getAddress((await run(signer.getAddress(inKit(path), { checkOnDevice }))).address)
  const joined = ({ r, s }: Signature): Hex => concatHex([r, s])

  return {
    name,
    schemes: [usualSchemes.ledgerLive, usualSchemes.standard, usualSchemes.legacy],
    address: (path) => addressAt(path, false),
    showAddress: (path) => addressAt(path, true),

    async sign({ path, account }, ask) {
      if (ask.kind === 'message') {
        host.expect(displayOfMessage(ask.bytes, hasTouchScreen))
        return joined(await run(signer.signMessage(inKit(path), hexToBytes(ask.bytes))))
      }
      if (ask.kind === 'transaction') {
        host.expect(displayOfTransaction(ask.unsigned, account, hasTouchScreen))
        return joined(await run(signer.signTransaction(inKit(path), hexToBytes(ask.unsigned))))
      }
      const { typedData } = ask
      host.expect(displayOfTypedData(typedData, hasTouchScreen))
      // The kit falls back to the two hashes for a Nano S, an old app, or data that the app has no room for.
      const action = signer.signTypedData(inKit(path), typedData)
      return joined(
        await run(action, (step) => {
          if (step === SignTypedDataDAStateStep.SIGN_TYPED_DATA_LEGACY)
            host.expect(displayOfHashes(typedData))
        }),
      )
    },

    async close() {
      stopAction()
      dmk.close()
    },
  }
}
