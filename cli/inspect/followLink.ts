import { createHttp, hasStatus } from '../../lib/backends/http'
import { failure, invalid, kindOfError, messageOf } from '../../lib/core/errors'
import type { ForeignProposal } from '../../lib/formats/foreign/foreign'
import { readServiceJson } from '../../lib/formats/foreign/serviceJson'
import { assertPointsTo, type Pointer } from '../../lib/formats/foreign/webLink'

async function lacksService({ chainId, hash }: Pointer): Promise<Error> {
  const { listedNetwork } = await import('../../lib/core/networks')
  const url = listedNetwork(chainId)?.serviceUrl ?? 'URL'
  return invalid(
    `This Safe{Wallet} link holds only the hash ${hash}. To fetch the proposal from a Transaction Service, add --service ${url}`,
  )
}

/** Fetches what a Safe{Wallet} link points to, from the service that the user has named and from no other host. */
export async function followLink(pointer: Pointer, service: URL | undefined): Promise<ForeignProposal> {
  if (!service) throw await lacksService(pointer)
  const { chainId, kind, hash } = pointer
  const http = createHttp({ name: 'It', baseUrl: service.href, rateLimitStatuses: [403, 429] })
  const path = kind === 'message' ? `/v1/messages/${hash}/` : `/v2/multisig-transactions/${hash}/`
  const json = await http(path).catch((cause: unknown) => {
    const reason = hasStatus(cause, 404) ? `It has no ${kind} ${hash}.` : messageOf(cause)
    throw failure(kindOfError(cause), `--service ${service.host} failed. ${reason}`, { cause })
  })
  const foreign = { ...readServiceJson(json, [chainId]), chainId }
  assertPointsTo(pointer, { ...foreign, safeVersion: foreign.hashesChain ? '1.3.0' : '1.1.1' })
  return foreign
}
