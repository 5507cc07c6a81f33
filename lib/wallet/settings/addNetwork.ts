import { type Chain, usesGateway, usesService } from '../../core/chains'
import { rpcPolicy } from '../../core/constants'
import { failure } from '../../core/errors'
import { invalidAt } from '../../core/fields'
import { isDefined } from '../../core/lists'
import type { AddedNetwork } from '../../domain/networkChecks'
import { parseChain } from '../../domain/settings'
import { isDevelopmentNode } from '../../node/blocks'
import { createNode } from '../../node/node'
import { chainsOf, type Engine, settingsOf } from '../engine'
import { assertPrefixFree, saveChain } from './chains'
import { checkExplorer, checkGateway, checkNode, checkService, contractsFinding } from './checkNetwork'

function backendOf(hasGateway: boolean, hasService: boolean): Chain['backend'] {
  if (hasGateway) return hasService ? 'auto' : 'gateway'
  return hasService ? 'service' : 'none'
}

/**
 * Asks each host of a new network, and saves it with the nodes and servers that serve it. One node has to work. Only the
 * servers that `backend` allows are asked.
 */
export async function addNetwork(engine: Engine, input: Chain): Promise<AddedNetwork> {
  const wanted = parseChain(input)
  const twin = chainsOf(engine).find(({ id }) => id === wanted.id)
  if (twin && wanted.rehearsal)
    throw invalidAt(
      'id',
      `Chain ${twin.id} is already here as ${twin.name}. Start the fork with a --chain-id of its own.`,
    )
  if (twin) throw invalidAt('id', `Chain ${twin.id} is already here as ${twin.name}. Edit that one.`)
  assertPrefixFree(engine, wanted)

  const nodes = await Promise.all(wanted.rpcUrls.map((url) => checkNode(wanted.id, url)))
  const working = nodes.filter(({ deployed }) => deployed)
  if (working.length === 0) {
    const reasons = nodes.map(({ finding }) => finding.text).join(' ')
    throw failure('node-unreachable', `Nothing was saved. ${reasons}`, { spot: { field: 'rpcUrls' } })
  }
  const urls = working.map(({ url }) => url)
  if (wanted.rehearsal && !(await isDevelopmentNode(createNode(wanted, urls, rpcPolicy))))
    throw invalidAt(
      'rpcUrls',
      'Nothing was saved. A rehearsal needs anvil or Hardhat, and this node is neither.',
    )
  const [gateway, service, explorer] = await Promise.all([
    usesGateway(wanted) ? checkGateway(wanted, settingsOf(engine).gatewayUrl) : undefined,
    usesService(wanted) ? checkService(engine, wanted, wanted.serviceUrl) : undefined,
    wanted.explorerUrl ? checkExplorer(wanted.explorerUrl) : undefined,
  ])
  // A service's URL is for one network, so it is kept through an outage. Most networks are on no gateway.
  const isServiceWrong = service?.standing === 'fails'
  const chain: Chain = {
    ...wanted,
    rpcUrls: urls,
    serviceUrl: isServiceWrong ? undefined : wanted.serviceUrl,
    backend: backendOf(gateway?.standing === 'works', service !== undefined && !isServiceWrong),
  }
  await saveChain(engine, chain)
  const findings = [
    ...nodes.map(({ finding, deployed }) =>
      deployed ? finding : { ...finding, text: `${finding.text} It is left out.` },
    ),
    contractsFinding(working[0]?.deployed ?? []),
    ...[gateway, service, explorer].filter(isDefined),
  ]
  return { chain, findings }
}
