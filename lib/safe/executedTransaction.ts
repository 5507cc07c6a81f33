// An execution's event has only its hash. Its fields are looked for wherever they may stand, and believed if they give that hash.
import { type Address, decodeAbiParameters, type Hex, parseAbiParameters } from 'viem'
import type { Log } from './events'
import { hashesOf } from './hashes'
import { recover, split } from './signatures'
import type { SafeDomain } from './state'
import type { Call, SafeTransaction } from './transactions'
import { isAtLeast } from './versions'

export type Candidate = { fields: Omit<SafeTransaction, 'nonce'>; signatures: Hex }

const execTransaction = /6a761202/g
/** SafeMultiSigTransaction and SafeModuleTransaction, in which the L2 singletons log what they are about to run. */
const l2Topics = {
  owners: '0x66753cd2356569ee081232e3be8909b950e0a76c1f8460c3a5e3c2be32b11bed',
  module: '0xb648d3644f584ed1c2232d53c46d87e693586486ad0d1175f8656013110b714e',
}
const mostCandidates = 200
/** Bounds the hashing that one chain transaction can cause. */
const mostAttempts = 10_000

function candidateIn(data: Hex): Candidate[] {
  try {
    const [to, value, inner, operation, safeTxGas, baseGas, gasPrice, gasToken, refundReceiver, signatures] =
      decodeAbiParameters(
        parseAbiParameters(
          'address, uint256, bytes, uint8, uint256, uint256, uint256, address, address, bytes',
        ),
        data,
      )
    const call: Call = { to, value, data: inner, operation: operation === 0 ? 0 : 1 }
    return [{ fields: { ...call, safeTxGas, baseGas, gasPrice, gasToken, refundReceiver }, signatures }]
  } catch {
    // The selector's four bytes were part of something else.
    return []
  }
}

/** Every call to `execTransaction` within `input`, however it is wrapped: in a batch, by a relayer or by a parent Safe. */
export const candidatesInInput = (input: Hex): Candidate[] =>
  Array.from(input.matchAll(execTransaction), ({ index }) => index)
    .filter((index) => index % 2 === 0)
    .slice(0, mostCandidates)
    .flatMap((index) => candidateIn(`0x${input.slice(index + 8)}`))

export const candidatesInLogs = (safe: Address, logs: readonly Log[]): Candidate[] =>
  logs.flatMap(({ address, topics, data }) =>
    address === safe && topics[0] === l2Topics.owners ? candidateIn(data) : [],
  )

/** Where an L2 Safe logged that it began to run something, or -1. */
export const beginningIn = (safe: Address, logs: readonly Log[]): number =>
  logs.findLastIndex(
    ({ address, topics }) => address === safe && Object.values<unknown>(l2Topics).includes(topics[0]),
  )

/** The call that a module had an L2 Safe make. */
export function moduleCallIn(safe: Address, logs: readonly Log[]): Call | undefined {
  const log = logs.findLast(({ address, topics }) => address === safe && topics[0] === l2Topics.module)
  if (!log) return undefined
  const [, to, value, data, operation] = decodeAbiParameters(
    parseAbiParameters('address, address, uint256, bytes, uint8'),
    log.data,
  )
  return { to, value, data, operation: operation === 0 ? 0 : 1 }
}

function* outwardsFrom(near: bigint, highest: bigint): Iterable<bigint> {
  for (let step = 0n; near - step >= 0n || near + step <= highest; step++) {
    if (near - step >= 0n) yield near - step
    if (step > 0n && near + step <= highest) yield near + step
  }
}

export type Executed = { transaction: SafeTransaction; signatures: Hex }

/** The nonce is in no input, so nonces are tried from `near` outwards. The Safe may have been an older version then. */
export function matchExecution(
  domain: SafeDomain,
  candidates: readonly Candidate[],
  { hash, near, highest }: { hash: Hex; near: bigint; highest: bigint },
): Executed | undefined {
  if (candidates.length === 0) return undefined
  const versions = [domain.safeVersion, ...(isAtLeast(domain.safeVersion, '1.3.0') ? ['1.1.1' as const] : [])]
  let attempts = 0
  for (const nonce of outwardsFrom(near, highest))
    for (const { fields, signatures } of candidates)
      for (const safeVersion of versions) {
        const transaction = { ...fields, nonce }
        if (hashesOf({ ...domain, safeVersion, payload: { kind: 'transaction', transaction } }).hash === hash)
          return { transaction, signatures }
        if (++attempts === mostAttempts) return undefined
      }
  return undefined
}

/** The Safe reads only as many signatures as it needs, so rubbish after those is passed over. */
export async function signersOf(hash: Hex, signatures: Hex): Promise<Address[]> {
  const signers: Address[] = []
  try {
    for (const signature of split(signatures)) {
      const { owner } = await recover(hash, signature)
      if (BigInt(owner) <= BigInt(signers.at(-1) ?? 0)) break
      signers.push(owner)
    }
    return signers
  } catch {
    return signers
  }
}
