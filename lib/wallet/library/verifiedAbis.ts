import type { Abi, Address } from 'viem'
import * as z from 'zod/mini'
import { createHttp, hasStatus } from '../../backends/http'
import { getVerifiedAbi } from '../../backends/verifiedAbi'
import { day, defaultAbiUrl } from '../../core/constants'
import { failure, kindOfError, messageOf } from '../../core/errors'
import { abiIdOf } from '../../domain/library'
import { implementationOf } from '../../node/proxies'
import { readWholeAbi } from '../../safe/foreignCalls'
import { type Engine, isRehearsal, nodeOf, settingsOf } from '../engine'

export type Contract = { chainId: number; address: Address }

const abiSchema = z.transform(readWholeAbi)

const keyOf = (baseUrl: string, { chainId, address }: Contract): unknown[] => [
  'verified',
  baseUrl,
  chainId,
  address,
]

/** The verified ABI of a contract, or of its implementation if it is a proxy. It is empty if the server has none. */
export async function askForAbi(
  engine: Engine,
  baseUrl: string,
  contract: Contract,
  freshFor = day,
): Promise<Abi> {
  if (isRehearsal(engine, contract.chainId))
    throw failure('no-backend', 'A rehearsal asks no server. Paste the ABI.')
  const http = engine.clients.server(`abi ${baseUrl}`, () => createHttp({ name: 'The ABI server', baseUrl }))
  async function load(): Promise<Abi> {
    const target = await implementationOf(nodeOf(engine, contract.chainId), contract.address)
    return getVerifiedAbi(http, contract.chainId, target).catch((error: unknown) =>
      hasStatus(error, 404, 422) ? [] : Promise.reject(error),
    )
  }
  return (await engine.cache.fetch(keyOf(baseUrl, contract), freshFor, load, abiSchema)).data
}

export const recallAbi = async (
  engine: Engine,
  baseUrl: string,
  contract: Contract,
): Promise<Abi | undefined> => (await engine.cache.peek(keyOf(baseUrl, contract), abiSchema))?.data

/** The one click on a review: it asks the server, and keeps the answer in the library. */
export async function lookUpAbi(engine: Engine, contract: Contract): Promise<Abi> {
  const baseUrl = settingsOf(engine).abiUrl || defaultAbiUrl
  const verifiedBy = new URL(baseUrl).host
  const abi = await askForAbi(engine, baseUrl, contract, 0).catch((cause: unknown) => {
    throw failure(kindOfError(cause), `The ABI could not be got from ${verifiedBy}. ${messageOf(cause)}`, {
      cause,
    })
  })
  if (abi.length === 0)
    throw failure('not-possible', `${verifiedBy} has no verified source for this contract.`)
  await engine.store.abis.put({
    id: abiIdOf(contract.chainId, contract.address),
    ...contract,
    abi,
    verifiedBy,
  })
  return abi
}
