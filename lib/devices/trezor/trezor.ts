import { type Address, getAddress, hexToBytes } from 'viem'
import * as z from 'zod/mini'
import { indexesOf, usualSchemes } from '../../domain/derivationPaths'
import { listTrezors } from '../buses'
import { type Device, DeviceFault, type Host } from '../device'
import { answerIn, converse, type Features, initialize } from './conversation'
import { displayOf } from './display'
import { type Line, openLine } from './line'
import { signTransaction } from './signTransaction'
import { signatureIn, signTypedData, signTypedHashes } from './signTypedData'

const modelNames: Record<string, string> = { 1: 'Model One', T: 'Model T' }

function isAtLeast({ minorVersion, patchVersion }: Features, minor: number, patch: number): boolean {
  return minorVersion > minor || (minorVersion === minor && patchVersion >= patch)
}

async function greet(line: Line): Promise<Features> {
  const features = await initialize(line)
  if (features.bootloaderMode || !features.initialized) throw new DeviceFault('not-set-up')
  // Typed data came with 1.10.5 and 2.4.3, and values of more than 1,024 bytes with 2.6.0.
  if (!(features.majorVersion === 1 ? isAtLeast(features, 10, 5) : isAtLeast(features, 6, 0)))
    throw new DeviceFault('old-firmware')
  return features
}

export async function openTrezor(host: Host, index: number): Promise<Device> {
  const usb = (await listTrezors())[index]
  if (!usb) throw new DeviceFault('absent')
  const line = await openLine(usb)
  const features = await greet(line).catch(async (error: unknown) => {
    await line.close()
    throw error
  })
  const call = converse(line, host, features)
  const isModelOne = features.majorVersion === 1
  const traits = { isModelOne, showsMessageHash: isAtLeast(features, 9, 1) }

  async function addressAt(path: string, showDisplay: boolean): Promise<Address> {
    const reply = await call('EthereumGetAddress', { addressN: indexesOf(path), showDisplay })
    host.prompt(undefined)
    return getAddress(answerIn(z.object({ address: z.string() }), 'EthereumAddress', reply).address)
  }

  return {
    name: `Trezor ${modelNames[features.model] ?? features.model}`,
    schemes: [usualSchemes.standard, usualSchemes.ledgerLive, usualSchemes.legacy],
    address: (path) => addressAt(path, false),
    showAddress: (path) => addressAt(path, true),

    async sign({ path, account }, ask) {
      const addressN = indexesOf(path)
      host.expect(displayOf(ask, account, traits))
      if (ask.kind === 'transaction') return signTransaction(call, addressN, ask.unsigned)
      if (ask.kind === 'typed-data')
        return (isModelOne ? signTypedHashes : signTypedData)(call, addressN, ask.typedData)
      const reply = await call('EthereumSignMessage', { addressN, message: hexToBytes(ask.bytes) })
      return signatureIn('EthereumMessageSignature', reply)
    },

    // Or it would go on showing a request that nobody waits for.
    close: () => line.send({ name: 'Cancel', fields: {} }).finally(line.close),
  }
}
