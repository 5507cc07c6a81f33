import { type Chain, nodeUrls, usesGateway, usesService } from '../core/chains'
import { defaultAbiUrl } from '../core/constants'
import { unique } from '../core/lists'
import type { Settings } from './settings'
import type { Connection } from './signers'

/** Every host that the extension may contact as it is now set up, with the reasons. */
export function hostsOf(
  settings: Settings,
  allChains: readonly Chain[],
  connections: readonly Connection[],
  appUrls: readonly string[],
): [host: string, reasons: string[]][] {
  const chains = allChains.filter(({ enabled }) => enabled)
  const uses: [url: string | false, reason: string][] = [
    ...chains.flatMap((chain) =>
      nodeUrls(chain, settings.nodeKey).map((url): [string, string] => [url, `Node for ${chain.name}`]),
    ),
    [chains.some(usesGateway) && settings.gatewayUrl, 'Gateway: queue, history, prices and apps'],
    ...chains
      .filter(usesService)
      .map(({ serviceUrl }): [string, string] => [serviceUrl, 'Transaction Service: queue and history']),
    settings.abiUrl
      ? [settings.abiUrl, 'Verified ABIs, for calls that Shards cannot read']
      : [defaultAbiUrl, 'Verified ABIs, only when you press "Look up the verified ABI"'],
    [settings.signerPage, 'The signer tab, when you use a browser wallet'],
    [settings.relayUrl, 'WalletConnect relay, when you use a phone wallet'],
    [settings.signIn === 'http' && settings.signInUrl, '"Verify your account"'],
    ...connections.map(({ transport }): [string | false, string] => [
      transport.kind === 'rpc' && transport.url,
      'A wallet that you connected',
    ]),
    ...appUrls.map((url): [string, string] => [url, 'An app that you added or ran']),
  ]
  const byHost = uses.flatMap(([url, reason]) => (url ? [[new URL(url).host, reason] as const] : []))
  return unique(byHost.map(([host]) => host)).map((host) => [
    host,
    unique(byHost.filter(([each]) => each === host).map(([, reason]) => reason)),
  ])
}
