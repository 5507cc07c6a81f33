import type { Abi, Address } from 'viem'
import { asRecord } from '../core/json'
import { readWholeAbi } from '../safe/foreignCalls'
import type { Http } from './http'

/** From a Sourcify server. */
export async function getVerifiedAbi(http: Http, chainId: number, address: Address): Promise<Abi> {
  return readWholeAbi(
    asRecord(await http(`/v2/contract/${chainId}/${address}`, { query: { fields: 'abi' } })).abi,
  )
}
