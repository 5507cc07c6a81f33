import * as z from 'zod/mini'
import { digestOf, messageSchema } from './messages'
import type { SafeDomain } from './state'
import { type SafeTransaction, transactionSchema } from './transactions'
import { type Hashes, type TypedData, typedDataHashes } from './typedData'
import { isAtLeast } from './versions'

export const payloadSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('transaction'), transaction: transactionSchema }),
  z.object({ kind: z.literal('message'), message: messageSchema }),
])

export type Payload = z.infer<typeof payloadSchema>

/** Something for a Safe's owners to sign. */
export type Signable = SafeDomain & { payload: Payload }

const fields = (...declarations: string[]): TypedData['types'][string] =>
  declarations.map((declaration) => {
    const [type = '', name = ''] = declaration.split(' ')
    return { name, type }
  })

const SafeTx = fields(
  'address to',
  'uint256 value',
  'bytes data',
  'uint8 operation',
  'uint256 safeTxGas',
  'uint256 baseGas',
  'uint256 gasPrice',
  'address gasToken',
  'address refundReceiver',
  'uint256 nonce',
)

const inJson = (transaction: SafeTransaction): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(transaction).map(([name, value]) => [
      name,
      typeof value === 'bigint' ? value.toString() : value,
    ]),
  )

/** The EIP-712 request that an owner's wallet signs. */
export function typedDataOf({ chainId, safe, safeVersion, payload }: Signable): TypedData {
  const hasChainId = isAtLeast(safeVersion, '1.3.0')
  const domain = hasChainId ? { chainId, verifyingContract: safe } : { verifyingContract: safe }
  const EIP712Domain = fields(...(hasChainId ? ['uint256 chainId'] : []), 'address verifyingContract')
  return payload.kind === 'transaction'
    ? { domain, types: { EIP712Domain, SafeTx }, primaryType: 'SafeTx', message: inJson(payload.transaction) }
    : {
        domain,
        types: { EIP712Domain, SafeMessage: fields('bytes message') },
        primaryType: 'SafeMessage',
        message: { message: digestOf(payload.message) },
      }
}

export const hashesOf = (signable: Signable): Hashes => typedDataHashes(typedDataOf(signable))
