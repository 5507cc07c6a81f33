import { encodeFunctionData } from 'viem'
import { failure } from '../../core/errors'
import { rehearsalConnectionId, rehearsedBy } from '../../domain/rehearsal'
import type { Connection } from '../../domain/signers'
import { type Impersonated, runAs, sendAs } from '../../node/impersonate'
import { safeAbi } from '../../safe/abi'
import { interrupted, type Signer } from '../../signers/signer'
import { chainOf, type Engine, isRehearsal, nodeOf } from '../engine'

/** A real wallet is never asked about a rehearsal, and a rehearsal's node is asked about nothing else. */
export function assertRightKind(engine: Engine, { id }: Pick<Connection, 'id'>, chainId: number): void {
  const { name, rehearsal } = chainOf(engine, chainId)
  if (rehearsedBy({ connection: id }) === (rehearsal ? chainId : undefined)) return
  throw failure(
    'wallet-mismatch',
    rehearsal
      ? `${name} is a rehearsal network, so no wallet or device is asked. Its node acts as the owners.`
      : `A rehearsal cannot act on ${name}. Connect an owner's wallet.`,
  )
}

export function rehearsalConnection(engine: Engine, chainId: number): Connection {
  const { name, rpcUrls } = chainOf(engine, chainId)
  if (!isRehearsal(engine, chainId)) throw failure('wallet-missing', `${name} is no rehearsal network.`)
  return {
    id: rehearsalConnectionId(chainId),
    wallet: 'rpc',
    name: "the rehearsal's node",
    transport: { kind: 'rpc', url: rpcUrls[0] ?? '' },
    accounts: [],
    chainId,
    canSwitch: false,
    status: 'connected',
    connectedAt: 0,
  }
}

const hasNoKey = (): Promise<never> =>
  Promise.reject(failure('unsupported', "This needs a key's signature, and a rehearsal has no keys."))

export function rehearsalSigner(engine: Engine, chainId: number): Signer {
  const node = nodeOf(engine, chainId)
  return {
    isSilent: true,
    accounts: async () => [],
    connect: async () => [],
    signTypedData: hasNoKey,
    signMessage: hasNoKey,
    approveHash: (from, to, hash) =>
      runAs(node, {
        from,
        to,
        data: encodeFunctionData({ abi: safeAbi, functionName: 'approveHash', args: [hash] }),
      }),
    sendTransaction: (transaction) =>
      transaction ? sendAs(node, transaction as Impersonated) : Promise.reject(interrupted()),
  }
}
