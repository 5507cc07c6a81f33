import { nodeUrls, usesGateway, usesService } from '../../core/chains'
import { nodeFaultsOf } from '../../domain/nodeFaults'
import { type Engine, enabledChains, settingsOf } from '../engine'
import { readLog } from './log'
import { redact } from './redact'

/** A file for whoever helps with a fault. It is built from named fields, so that no new setting can slip into it. */
export async function exportDiagnostics(
  engine: Engine,
  { version, browser }: { version: string; browser: string },
): Promise<string> {
  const { nodeKey, serviceKey, gatewayUrl } = settingsOf(engine)
  const hostOf = (url: string): string => redact(engine, new URL(url).host)
  const networks = enabledChains(engine).map((chain) => ({
    id: chain.id,
    nodes: nodeUrls(chain, nodeKey).map(hostOf),
    gateway: usesGateway(chain) ? hostOf(gatewayUrl) : undefined,
    service: usesService(chain) ? hostOf(chain.serviceUrl) : undefined,
    faults: nodeFaultsOf(chain, nodeKey, engine.store.problems.all()).map((fault) => redact(engine, fault)),
  }))
  const log = (await readLog(engine)).map((entry) => ({ ...entry, at: new Date(entry.at).toISOString() }))
  return JSON.stringify(
    { version, browser, hasNodeKey: Boolean(nodeKey), hasServiceKey: Boolean(serviceKey), networks, log },
    undefined,
    2,
  )
}
