import * as z from 'zod/mini'
import { second } from '../../core/constants'
import { parseReply } from '../../core/replies'
import { withDeadline } from '../../core/time'
import { DeviceFault, type FaultName, type Host } from '../device'
import type { Line } from './line'
import type { Message } from './messages'

/** Sends a message, sees the user through whatever the device asks of them, and gives the answer. */
export type Call = (name: string, fields?: Message['fields']) => Promise<Message>

/** `FailureType` in Trezor's definitions. */
const faults: Record<number, FaultName> = {
  1: 'old-firmware',
  4: 'refused',
  6: 'locked',
  7: 'wrong-pin',
  11: 'not-set-up',
  15: 'held',
  17: 'unsupported-model',
}

const [pinEntry, passphraseEntry] = [20, 19]
const canTypePassphrase = 17

const featuresSchema = z.object({
  model: z.string(),
  majorVersion: z.number(),
  minorVersion: z.number(),
  patchVersion: z.number(),
  initialized: z.boolean(),
  bootloaderMode: z.boolean(),
  capabilities: z.array(z.number()),
})

export type Features = z.infer<typeof featuresSchema>

export function answerIn<T>(schema: z.ZodMiniType<T>, expected: string, { name, fields }: Message): T {
  if (name !== expected)
    throw new DeviceFault('unforeseen', `It answered with ${name}, and not with ${expected}.`)
  return parseReply(schema, fields, "The Trezor's answer")
}

/** This ends whatever the device was doing. Its answers to an earlier program may still be waiting, and are passed over. */
export function initialize(line: Line): Promise<Features> {
  async function greet(): Promise<Features> {
    await line.send({ name: 'Initialize', fields: {} })
    for (;;) {
      const reply = await line.receive()
      if (reply.name === 'Features') return answerIn(featuresSchema, 'Features', reply)
      if (reply.name === 'Failure' && faults[Number(reply.fields.code)] === 'unsupported-model')
        throw new DeviceFault('unsupported-model')
    }
  }
  return withDeadline(greet(), 5 * second, () => new DeviceFault('held'))
}

export function converse(line: Line, host: Host, { capabilities }: Features): Call {
  async function call(name: string, fields: Message['fields'] = {}): Promise<Message> {
    await line.send({ name, fields })
    const reply = await line.receive()
    const code = Number(reply.fields.code)
    switch (reply.name) {
      case 'ButtonRequest':
        host.prompt(code === pinEntry ? 'unlock' : code === passphraseEntry ? 'passphrase' : 'confirm')
        return call('ButtonAck')
      case 'PinMatrixRequest':
        return call('PinMatrixAck', { pin: await host.askPin() })
      case 'PassphraseRequest': {
        const passphrase = (await host.askPassphrase(capabilities.includes(canTypePassphrase)))?.normalize(
          'NFKD',
        )
        return call('PassphraseAck', passphrase === undefined ? { onDevice: true } : { passphrase })
      }
      case 'Failure':
        throw faults[code]
          ? new DeviceFault(faults[code])
          : new DeviceFault('unforeseen', String(reply.fields.message))
      default:
        return reply
    }
  }
  return call
}
