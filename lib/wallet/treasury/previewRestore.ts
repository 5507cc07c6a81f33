import { type Chain, nodeUrls } from '../../core/chains'
import { unique } from '../../core/lists'
import type { Settings } from '../../domain/settings'
import { chainsOf, type Engine, settingsOf } from '../engine'
import { type BackupTables, backedUp, readBackupFile } from './backupFile'

export type RestorePreview = {
  /** How many records each table gains. */
  added: Partial<Record<keyof BackupTables, number>>
  /** What decides whom Shards trusts. Hosts alone are named, since a URL may hold a key. */
  changes: { what: string; from: string; to: string }[]
}

const hostSettings = {
  signerPage: 'Signer page',
  gatewayUrl: 'Gateway',
  relayUrl: 'WalletConnect relay',
  signInUrl: 'Sign-in server',
  abiUrl: 'Server for verified ABIs',
} satisfies Partial<Record<keyof Settings, string>>

const hostsOf = (urls: (string | undefined)[]): string =>
  unique(urls.flatMap((url) => (url ? new URL(url).host : []))).join(', ') || 'none'

function changeOf(
  what: string,
  from: (string | undefined)[],
  to: (string | undefined)[],
): RestorePreview['changes'] {
  if (from.join() === to.join()) return []
  const [before, after] = [hostsOf(from), hostsOf(to)]
  return [{ what, from: before, to: before === after ? `another URL at ${after}` : after }]
}

/** What `restoreBackup` would change. It changes nothing. */
export async function previewRestore(engine: Engine, { text }: { text: string }): Promise<RestorePreview> {
  const { store } = engine
  const tables = readBackupFile(text)
  const added: RestorePreview['added'] = {}
  for (const name of backedUp)
    for (const { id } of tables[name])
      if (!store.discards.get(id) && !(await store[name].find(id))) added[name] = (added[name] ?? 0) + 1

  const settings = settingsOf(engine)
  const [restored = settings] = tables.settings
  const nodesOf = (chain: Chain | undefined, { nodeKey }: Settings): string[] =>
    chain?.enabled ? nodeUrls(chain, nodeKey) : []
  const changes = [
    ...(Object.keys(hostSettings) as (keyof typeof hostSettings)[]).flatMap((field) =>
      changeOf(hostSettings[field], [settings[field]], [restored[field]]),
    ),
    ...tables.chains.flatMap((chain) => {
      const known = chainsOf(engine).find(({ id }) => id === chain.id)
      return [
        ...changeOf(`Nodes for ${chain.name}`, nodesOf(known, settings), nodesOf(chain, restored)),
        ...(chain.enabled
          ? changeOf(`Transaction Service for ${chain.name}`, [known?.serviceUrl], [chain.serviceUrl])
          : []),
      ]
    }),
    ...tables.sites
      .filter(({ id, safe }) => safe && !store.sites.get(id))
      .map(({ id }) => ({ what: `The site ${id}`, from: 'not connected', to: 'connected' })),
  ]
  return { added, changes }
}
