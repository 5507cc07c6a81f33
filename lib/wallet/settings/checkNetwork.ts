// What the hosts of a new network say when they are asked. Each is asked once, and nothing is stored.
import type { Chain } from '../../core/chains'
import { rpcPolicy } from '../../core/constants'
import { CodedError, messageOf } from '../../core/errors'
import { unique } from '../../core/lists'
import type { Finding } from '../../domain/networkChecks'
import { createEndpoint } from '../../node/endpoint'
import { account, decodeReads, encodeReads } from '../../node/lens'
import { type Deployment, deploymentsOf } from '../../safe/deployments'
import { gatewayAt, serviceOf } from '../backends/backendsOf'
import type { Engine } from '../engine'

const hostOf = (url: string): string => new URL(url).host

/** A host's fault is a finding. Anything else is a fault of Shards. */
function reasonOf(error: unknown): string {
  if (error instanceof CodedError) return messageOf(error)
  throw error
}

/** A node works if it serves the chain and runs the call by which Shards reads a Safe. That call also finds Safe's contracts. */
export async function checkNode(
  chainId: number,
  url: string,
): Promise<{ url: string; finding: Finding; deployed?: Deployment[] }> {
  const subject = 'Node'
  const endpoint = createEndpoint(url, rpcPolicy.timeout)
  const wanted = deploymentsOf('Safe', 'SafeL2', 'MultiSend', 'MultiSendCallOnly')
  const reads = wanted.map(({ address }) => account(address))
  let lead = ''
  try {
    await endpoint.check(chainId)
    lead = `The node at ${hostOf(url)} did not run the call by which Shards reads a Safe. `
    const reply = await endpoint.request('eth_call', [{ data: encodeReads(reads) }, 'latest'])
    const { answers } = decodeReads(chainId, reads, reply)
    return {
      url,
      finding: { subject, standing: 'works', text: `${hostOf(url)} serves chain ${chainId}.` },
      deployed: wanted.filter(({ codeHash }, index) => answers[index]?.codeHash === codeHash),
    }
  } catch (error) {
    return { url, finding: { subject, standing: 'fails', text: lead + reasonOf(error) } }
  }
}

export function contractsFinding(deployed: readonly Deployment[]): Finding {
  const subject = "Safe's contracts"
  const singletons = deployed.filter(({ name }) => name === 'Safe' || name === 'SafeL2')
  const versions = unique(singletons.map(({ version }) => version))
  if (versions.length === 0)
    return {
      subject,
      standing: 'fails',
      text: 'No released Safe contract is here, so no Safe can be added or created on this network.',
    }
  const found = `Found ${versions.join(', ')}, with the released code`
  return deployed.length > singletons.length
    ? { subject, standing: 'works', text: `${found}.` }
    : { subject, standing: 'fails', text: `${found}, but no MultiSend. Batches cannot be made here.` }
}

export async function checkGateway({ id }: Chain, url: string): Promise<Finding> {
  const subject = 'Gateway'
  try {
    const served = (await gatewayAt(url).chains?.()) ?? []
    return served.some(({ chainId }) => chainId === id)
      ? { subject, standing: 'works', text: `${hostOf(url)} serves this network.` }
      : { subject, standing: 'fails', text: `${hostOf(url)} does not serve this network.` }
  } catch (error) {
    const text = `${hostOf(url)} could not be asked, and is not used for now. ${reasonOf(error)}`
    return { subject, standing: 'unknown', text }
  }
}

export async function checkService(engine: Engine, { id }: Chain, url: string): Promise<Finding> {
  const subject = 'Transaction Service'
  try {
    const served = await serviceOf(engine, url).chainId?.()
    return served === id
      ? { subject, standing: 'works', text: `${hostOf(url)} serves this network.` }
      : { subject, standing: 'fails', text: `${hostOf(url)} serves chain ${served}, so it is left out.` }
  } catch (error) {
    const text = `${hostOf(url)} could not be asked, and will be tried again. ${reasonOf(error)}`
    return { subject, standing: 'unknown', text }
  }
}

/** Explorers turn programs away and cannot be asked for their chain, so any reply counts. A redirect is not followed. */
export function checkExplorer(url: string): Promise<Finding> {
  const subject = 'Explorer'
  const signal = AbortSignal.timeout(rpcPolicy.timeout)
  return fetch(url, { method: 'HEAD', credentials: 'omit', redirect: 'manual', signal }).then(
    () => ({ subject, standing: 'works', text: `${hostOf(url)} answers.` }),
    () => ({
      subject,
      standing: 'unknown',
      text: `${hostOf(url)} does not answer, so its links may not open.`,
    }),
  )
}
