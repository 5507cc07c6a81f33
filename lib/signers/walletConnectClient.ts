import { SignClient } from '@walletconnect/sign-client'
import { accountNamespace, appName, relayTimeout, rpcPolicy } from '../core/constants'
import { failure, messageOf } from '../core/errors'
import { asRecord } from '../core/json'
import { unique } from '../core/lists'
import { texts } from '../core/texts'
import { withDeadline } from '../core/time'
import type { BridgeCall } from '../protocol/bridge'
import type { RelaySettings } from './walletConnectPage'

type Client = InstanceType<typeof SignClient>
type Session = Awaited<ReturnType<Awaited<ReturnType<Client['connect']>>['approval']>>

const methods = [
  'eth_sendTransaction',
  'personal_sign',
  'eth_signTypedData_v4',
  'wallet_switchEthereumChain',
  'wallet_addEthereumChain',
  'wallet_watchAsset',
  'wallet_requestPermissions',
]

const timedOut = (): Error => failure('lost-contact', 'The wallet did not answer within 5 minutes.')

/** Accounts come as "eip155:1:0x…". */
const accountsIn = (session: Session): string[][] =>
  Object.values(session.namespaces)
    .flatMap(({ accounts }) => accounts.map((account) => account.split(':')))
    .filter(([namespace]) => namespace === accountNamespace)
const chainsIn = (session: Session): number[] => unique(accountsIn(session).map(([, chain]) => Number(chain)))
const addressesIn = (session: Session): string[] =>
  unique(accountsIn(session).map(([, , address]) => address ?? ''))

/** Makes WalletConnect sessions answer like any other wallet. */
export async function startWalletConnect(
  { projectId, relayUrl }: RelaySettings,
  emit: (topic: string, event: unknown) => void,
): Promise<(call: BridgeCall) => Promise<unknown>> {
  if (!projectId) throw failure('no-project-id', texts.noProjectId)
  if (/^(YOUR_PROJECT_ID|0+)$/i.test(projectId))
    console.warn('The WalletConnect project id is a placeholder. Set your own in the options.')
  const metadata = { name: appName, description: 'Sign for your Safe.', url: location.origin, icons: [] }
  const client = await SignClient.init({
    projectId,
    relayUrl,
    metadata,
    telemetryEnabled: false,
    logger: 'silent',
  })
  // The Verify API attests a web origin, which an extension lacks, and would contact a host that is not listed.
  client.core.verify.register = async () => undefined

  const currentChains = new Map<string, number>()
  let approval: Promise<Session> | undefined

  const turnedAway = new Promise<never>((_, reject) =>
    client.core.relayer.on('relayer_error', (cause: unknown) =>
      reject(
        failure('relay-refused', `The WalletConnect relay refused this project id. ${messageOf(cause)}`, {
          cause,
        }),
      ),
    ),
  )
  turnedAway.catch(() => {})

  client.on('session_delete', ({ topic }) => emit(topic, { name: 'disconnect' }))
  client.on('session_expire', ({ topic }) => emit(topic, { name: 'disconnect' }))
  client.on('session_update', ({ topic }) =>
    emit(topic, { name: 'accountsChanged', value: addressesIn(client.session.get(topic)) }),
  )
  client.on('session_event', ({ topic, params: { event } }) => {
    if (event.name === 'chainChanged') currentChains.set(topic, Number(event.data))
    emit(topic, {
      name: event.name,
      value: Array.isArray(event.data)
        ? event.data.map((account) => String(account).split(':').at(-1))
        : event.data,
    })
  })

  async function propose(chainIds: number[]): Promise<string | undefined> {
    const chains = chainIds.map((id) => `${accountNamespace}:${id}`)
    const connecting = client.connect({
      optionalNamespaces: {
        [accountNamespace]: { chains, methods, events: ['accountsChanged', 'chainChanged'] },
      },
    })
    const proposal = await withDeadline(Promise.race([connecting, turnedAway]), 2 * rpcPolicy.timeout, () =>
      failure(
        'relay-refused',
        'The WalletConnect relay cannot be reached. Check your connection and the project id.',
      ),
    )
    approval = withDeadline(Promise.race([proposal.approval(), turnedAway]), relayTimeout, timedOut)
    approval.catch(() => {})
    return proposal.uri
  }

  async function inSession(topic: string, { method, params = [], chainId }: BridgeCall): Promise<unknown> {
    if (method === 'disconnect')
      return client.disconnect({ topic, reason: { code: 6000, message: 'User disconnected.' } })
    if (!client.session.keys.includes(topic)) {
      emit(topic, { name: 'disconnect' })
      throw failure('wallet-missing', 'The WalletConnect session has ended. Connect the wallet again.')
    }
    const session = client.session.get(topic)
    const chains = chainsIn(session)
    const current = currentChains.get(topic) ?? chains[0]
    if (method === 'eth_accounts' || method === 'eth_requestAccounts') return addressesIn(session)
    if (method === 'eth_chainId') return current

    // A session spans several chains at once, so switching among them asks the phone nothing.
    const wanted =
      method === 'wallet_switchEthereumChain' ? Number(asRecord([params].flat()[0]).chainId) : undefined
    if (!wanted || !chains.includes(wanted)) {
      if (!Object.values(session.namespaces).some((namespace) => namespace.methods.includes(method)))
        throw failure('unsupported', texts.notImplemented(method))
      const via = [chainId, current].find((id) => id && chains.includes(id)) ?? chains[0]
      if (method === 'eth_sendTransaction' && via !== chainId)
        throw failure('wallet-mismatch', texts.chainNotConfigured)
      const asked = client.request({
        topic,
        chainId: `${accountNamespace}:${via}`,
        request: { method, params },
        expiry: relayTimeout / 1000 + 5,
      })
      const result = await withDeadline(asked, relayTimeout, timedOut)
      if (!wanted) return result
    }
    currentChains.set(topic, wanted)
    return null
  }

  return async (call) => {
    if (call.target) return inSession(call.target, call)
    if (call.method === 'propose') return propose(call.params as number[])
    if (!approval) throw failure('not-possible', 'There is no pairing to wait for.')
    const { topic, peer } = await approval
    return { topic, name: peer.metadata.name }
  }
}
