// The bodies that the gateway and the Transaction Service take.
import * as z from 'zod/mini'
import { address, hex } from '../schemas'
import { Refusal } from './refusal'

export function readBody<T>(schema: z.ZodMiniType<T>, body: unknown): T {
  const parsed = schema.safeParse(body)
  if (!parsed.success) throw new Refusal(422, z.prettifyError(parsed.error))
  return parsed.data
}

const text = z.string()
const numeric = z.union([text, z.number()])
const operation = z.literal([0, 1])

export const signed = z.object({ signature: hex })

export const proposal = z.object({
  to: address,
  value: numeric,
  data: z.nullish(hex),
  operation,
  safeTxGas: numeric,
  baseGas: numeric,
  gasPrice: numeric,
  gasToken: z.nullish(address),
  refundReceiver: z.nullish(address),
  nonce: numeric,
  sender: address,
  signature: z.nullish(hex),
  origin: z.nullish(text),
})
export type Proposal = z.infer<typeof proposal>

export const gatewayProposal = z.extend(proposal, { safeTxHash: text })
export const serviceProposal = z.extend(proposal, { contractTransactionHash: text })

const values = z.record(text, z.unknown())
const typedData = z.looseObject({
  domain: values,
  types: z.record(text, z.array(z.looseObject({ name: text, type: text }))),
  primaryType: text,
  message: values,
})

export const newMessage = z.object({
  message: z.union([text, typedData]),
  signature: hex,
  origin: z.nullish(text),
})
export type NewMessage = z.infer<typeof newMessage>

export const delegateRemoval = z.object({ safe: z.nullish(address), delegator: address, signature: hex })
export type DelegateRemoval = z.infer<typeof delegateRemoval>

export const newDelegate = z.extend(delegateRemoval, {
  delegate: address,
  label: text,
  expiryDate: z.nullish(text),
})
export type NewDelegate = z.infer<typeof newDelegate>

export const estimation = z.object({ to: address, value: text, data: z.nullish(hex), operation })
export const callData = z.object({ data: hex })

export const device = z.object({ deviceUuid: text, safes: z.array(z.object({ address })) })

const registration = z.object({ safes: z.tuple([address], address), signatures: z.tuple([hex], hex) })
export const signedDevice = z.object({
  uuid: text,
  timestamp: numeric,
  cloudMessagingToken: text,
  safeRegistrations: z.tuple([registration], registration),
})
