// Typed data that gives an allowance. A field of the right name in another type proves nothing, so each is matched exactly.
import { maxUint256 } from 'viem'
import * as z from 'zod/mini'
import { address, uint } from '../../core/schemas'
import { type Grant, permit2 } from '../tokens'
import type { TypedData } from '../typedData'
import { fieldsOf, hasType, verifierOf } from './typedTypes'

export type Permit = {
  /** `expiration` ends the allowance. */
  grants: { grant: Grant; amount: bigint; expiration?: bigint }[]
  /** Ends the time in which the signature can be used, and nothing else. */
  deadline?: bigint
  /** A token's own permit is checked by `ecrecover`, which no Safe can satisfy unless the token also knows EIP-1271. */
  needsKey: boolean
  /** It allows one transfer, and leaves no allowance. */
  isOnce?: boolean
  /** The order that the spender's contract is to fill in return. */
  witness?: unknown
}

const PermitDetails = 'address token,uint160 amount,uint48 expiration,uint48 nonce'
const TokenPermissions = 'address token,uint256 amount'
const transferFields = 'permitted,address spender,uint256 nonce,uint256 deadline'

const asList = <T>(item: z.ZodMiniType<T>): z.ZodMiniType<T[]> =>
  z.pipe(
    z.transform((value: unknown) => [value].flat()),
    z.array(item),
  )

const allowanceSchema = z.object({
  details: asList(z.object({ token: address, amount: uint, expiration: uint })),
  spender: address,
  sigDeadline: uint,
})
const transferSchema = z.object({
  permitted: asList(z.object({ token: address, amount: uint })),
  spender: address,
  deadline: uint,
})

function allowanceIn(typedData: TypedData): Permit | undefined {
  const rest = 'details,address spender,uint256 sigDeadline'
  if (
    !hasType(typedData, { PermitSingle: `PermitDetails ${rest}`, PermitDetails }) &&
    !hasType(typedData, { PermitBatch: `PermitDetails[] ${rest}`, PermitDetails })
  )
    return undefined
  const { details, spender, sigDeadline } = allowanceSchema.parse(typedData.message)
  return {
    needsKey: false,
    deadline: sigDeadline,
    grants: details.map(({ token, ...limits }) => ({
      grant: { kind: 'permit2', token, spender },
      ...limits,
    })),
  }
}

/** The spender's contract appends fields of its own choosing to a witness type, and Permit2 reads none of them. */
function transferIn(typedData: TypedData): Permit | undefined {
  const { primaryType, types, message } = typedData
  const [name, batch, witness] = /^Permit(Batch)?(Witness)?TransferFrom$/.exec(primaryType) ?? []
  const fields = fieldsOf(typedData, primaryType)
  const isOne =
    name !== undefined &&
    (witness ? fields.slice(0, 4) : fields).join() ===
      `TokenPermissions${batch ? '[]' : ''} ${transferFields}` &&
    fieldsOf(typedData, 'TokenPermissions').join() === TokenPermissions
  const read = isOne ? transferSchema.safeParse(message).data : undefined
  if (!read) return undefined
  const { permitted, spender, deadline } = read
  return {
    needsKey: false,
    isOnce: true,
    deadline,
    grants: permitted.map(({ token, amount }) => ({ grant: { kind: 'permit2', token, spender }, amount })),
    witness: witness && types[primaryType]?.slice(4).map((field) => ({ [field.name]: message[field.name] })),
  }
}

const tokenPermitSchema = z.object({
  spender: address,
  value: z.optional(uint),
  allowed: z.optional(z.boolean()),
  deadline: z.optional(uint),
  expiry: z.optional(uint),
})

const tokenPermits = [
  'address owner,address spender,uint256 value,uint256 nonce,uint256 deadline',
  // DAI's has no amount: it allows all or nothing.
  'address holder,address spender,uint256 nonce,uint256 expiry,bool allowed',
]

export function readPermit(typedData: TypedData): Permit | undefined {
  const token = verifierOf(typedData)
  if (token === permit2)
    return typedData.domain.name === 'Permit2' ? (allowanceIn(typedData) ?? transferIn(typedData)) : undefined
  if (!token || !tokenPermits.some((Permit) => hasType(typedData, { Permit }))) return undefined
  const { spender, value, allowed, deadline, expiry } = tokenPermitSchema.parse(typedData.message)
  return {
    needsKey: true,
    // DAI takes an expiry of 0 for none.
    deadline: deadline ?? (expiry || maxUint256),
    grants: [{ grant: { kind: 'erc20', token, spender }, amount: value ?? (allowed ? maxUint256 : 0n) }],
  }
}
