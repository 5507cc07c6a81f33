import type { Abi, Address } from 'viem'
import { readAbi } from '../safe/foreignCalls'
import type { Http } from './http'

/** From a Sourcify server. */
export async function getVerifiedAbi(http: Http, chainId: number, address: Address): Promise<Abi> {
  return readAbi(Object(await http(`/v2/contract/${chainId}/${address}`, { query: { fields: 'abi' } })).abi)
}
