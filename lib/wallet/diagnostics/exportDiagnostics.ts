import { nodeUrls, usesGateway, usesService } from '../../core/chains'
import { nodeFaultsOf } from '../../protocol/nodeFaults'
import { enabledChains, settingsOf, type Wallet } from '../wallet'
import { readLog } from './log'
import { redact } from './redact'

/** A file for whoever helps with a fault. It is built from named fields, so that no new setting can slip into it. */
export async function exportDiagnostics(
  wallet: Wallet,
  { version, browser }: { version: string; browser: string },
): Promise<string> {
  const { nodeKey, serviceKey, gatewayUrl } = settingsOf(wallet)
  const hostOf = (url: string): string => redact(wallet, new URL(url).host)
  const networks = enabledChains(wallet).map((chain) => ({
    id: chain.id,
    nodes: nodeUrls(chain, nodeKey).map(hostOf),
    gateway: usesGateway(chain) ? hostOf(gatewayUrl) : undefined,
    service: usesService(chain) ? hostOf(chain.serviceUrl) : undefined,
    faults: nodeFaultsOf(chain, nodeKey, wallet.store.problems.all()).map((fault) => redact(wallet, fault)),
  }))
  const log = (await readLog(wallet)).map((entry) => ({ ...entry, at: new Date(entry.at).toISOString() }))
  return JSON.stringify(
    { version, browser, hasNodeKey: Boolean(nodeKey), hasServiceKey: Boolean(serviceKey), networks, log },
    undefined,
    2,
  )
}
