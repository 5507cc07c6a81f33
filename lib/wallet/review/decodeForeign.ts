// Names for a call that Shards cannot read by itself.
import type { Abi } from 'viem'
import * as z from 'zod/mini'
import { day, second } from '../../core/constants'
import { failure } from '../../core/errors'
import { withDeadline } from '../../core/time'
import { abiIdOf } from '../../domain/library'
import { decodeWith, type ForeignCall, readAbi } from '../../safe/foreignCalls'
import { type SourcedAbi, verifiedSource } from '../../safe/readers/abiReader'
import type { Call } from '../../safe/transactions'
import { askServers } from '../backends/backendsOf'
import { carryOn } from '../diagnostics/log'
import { copiedIdOf, type Engine, isRehearsal, settingsOf } from '../engine'
import { askForAbi, type Contract, recallAbi } from '../library/verifiedAbis'

/** A name is a convenience, so no review waits long for one. */
const briefly = <T>(asking: Promise<T>): Promise<T> =>
  withDeadline(asking, 3 * second, () => failure('over-limit', 'The answer took too long.'))

/** A contract's verified ABI from the server that is set, or that of its implementation if it is a proxy. */
export async function fetchAbi(engine: Engine, contract: Contract): Promise<Abi> {
  const baseUrl = settingsOf(engine).abiUrl
  if (!baseUrl)
    throw failure(
      'no-backend',
      'No server for verified ABIs is set. Paste the ABI, or set one under Servers in the options.',
    )
  const abi = await askForAbi(engine, baseUrl, contract)
  if (abi.length === 0)
    throw failure('not-possible', 'The ABI server has no verified source for this contract.')
  return abi.filter(({ type }) => type === 'function')
}

/** The verified ABI, and the one in the library. Unless `mayAsk`, no server hears of it. */
export async function abisOf(engine: Engine, contract: Contract, mayAsk: boolean): Promise<SourcedAbi[]> {
  const { abiUrl } = settingsOf(engine)
  const asking =
    mayAsk && !isRehearsal(engine, contract.chainId)
      ? () => briefly(askForAbi(engine, abiUrl, contract))
      : () => recallAbi(engine, abiUrl, contract)
  const findAbi = (chainId: number): ReturnType<typeof engine.store.abis.find> =>
    engine.store.abis.find(abiIdOf(chainId, contract.address))
  const [served, kept] = await Promise.all([
    abiUrl ? asking().catch(carryOn(engine, `Reading a call with ${verifiedSource}`)) : undefined,
    findAbi(contract.chainId).then((own) => own ?? findAbi(copiedIdOf(engine, contract.chainId))),
  ])
  return [
    ...(served ? [{ abi: served, source: verifiedSource }] : []),
    ...(kept
      ? [{ abi: kept.abi, source: kept.verifiedBy ? verifiedSource : 'the ABI in your library' }]
      : []),
  ]
}

/** The gateway knows functions by their selector. It logs its own failures. */
export async function guessAbi(
  engine: Engine,
  chainId: number,
  call: Call,
  mayAsk: boolean,
): Promise<SourcedAbi | undefined> {
  const key = ['signature', chainId, call.to, call.data.slice(0, 10)]
  const load = async (): Promise<string> =>
    (await askServers(engine, chainId, (backend) => backend.declarationOf?.(call))).data
  const asking = mayAsk
    ? briefly(engine.cache.fetch(key, day, load, z.string()))
    : engine.cache.peek(key, z.string())
  return asking
    .then((told) => told && { abi: readAbi(told.data), source: 'the gateway, unverified' })
    .catch(() => undefined)
}

/** Nothing means that it stays unknown. */
export async function decodeForeign(
  engine: Engine,
  { chainId, call }: { chainId: number; call: Call },
): Promise<(ForeignCall & { source: string }) | undefined> {
  const decode = (sourced: SourcedAbi | undefined): (ForeignCall & { source: string }) | undefined => {
    const decoded = sourced && decodeWith(sourced.abi, call.data)
    return decoded && { ...decoded, source: sourced.source }
  }
  const known = await abisOf(engine, { chainId, address: call.to }, true)
  return known.map(decode).find(Boolean) ?? decode(await guessAbi(engine, chainId, call, true))
}
