import type { Abi, Address } from 'viem'
import * as z from 'zod/mini'
import { createHttp, hasStatus } from '../../backends/http'
import { getVerifiedAbi } from '../../backends/verifiedAbi'
import { day } from '../../core/constants'
import { failure, isKind } from '../../core/errors'
import { readSlot } from '../../node/readSafe'
import { decodeWith, type ForeignCall, readAbi } from '../../safe/foreignCalls'
import type { Call } from '../../safe/transactions'
import { askServers } from '../backends/backendsOf'
import { logError } from '../diagnostics/log'
import { type Engine, nodeOf, settingsOf } from '../engine'

const abiSchema = z.transform(readAbi)

/** EIP-1967 */
const implementationSlot = 0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbcn

/** A contract's verified ABI, or that of its implementation if it is a proxy. */
export async function fetchAbi(
  engine: Engine,
  { chainId, address }: { chainId: number; address: Address },
): Promise<Abi> {
  const baseUrl = settingsOf(engine).abiUrl
  if (!baseUrl)
    throw failure(
      'no-backend',
      'No server for verified ABIs is set. Paste the ABI, or set one under Backends in the options.',
    )
  const http = engine.clients.server(`abi ${baseUrl}`, () => createHttp({ name: 'The ABI server', baseUrl }))
  const target = (await readSlot(nodeOf(engine, chainId), address, implementationSlot)) ?? address
  const load = (): Promise<Abi> => getVerifiedAbi(http, chainId, target)
  return (await engine.cache.fetch(['abi', baseUrl, chainId, target], day, load, abiSchema)).data
}

/** For a call that Shards cannot read by itself. Nothing means that it stays unknown. */
export async function decodeForeign(
  engine: Engine,
  { chainId, call }: { chainId: number; call: Call },
): Promise<(ForeignCall & { source: string }) | undefined> {
  async function fromGateway(): Promise<Abi> {
    const load = async (): Promise<string> =>
      (await askServers(engine, chainId, (backend) => backend.declarationOf?.(call))).data
    const key = ['signature', chainId, call.to, call.data.slice(0, 10)]
    return readAbi((await engine.cache.fetch(key, day, load, z.string())).data)
  }
  const sources = {
    "the contract's verified source": () => fetchAbi(engine, { chainId, address: call.to }),
    'the gateway, unverified': fromGateway,
  }
  for (const [source, abiOf] of Object.entries(sources)) {
    const abi = await abiOf().catch(async (error: unknown) => {
      // A source that is off, or does not know the contract, has not failed. `askServers` logs for itself.
      if (abiOf !== fromGateway && !isKind(error, 'no-backend') && !hasStatus(error, 404, 422))
        await logError(engine, `Reading a call with ${source}`, error)
      return []
    })
    const decoded = decodeWith(abi, call.data)
    if (decoded) return { ...decoded, source }
  }
  return undefined
}
