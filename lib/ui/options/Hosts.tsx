import type { ReactNode } from 'react'
import { hostsOf } from '../../domain/hosts'
import { Page } from '../kit/Layout'
import { useChains, useRows, useSettings } from '../state/tables'

export function Hosts(): ReactNode {
  const hosts = hostsOf(
    useSettings(),
    useChains(),
    useRows('connections'),
    useRows('apps').map(({ id }) => id),
  )
  return (
    <Page title="Hosts" narrow>
      <p className="muted">
        These are all the hosts that Shards may contact. It has no analytics, and loads no remote code or
        picture. An app that you run makes requests of its own. When you add a network, the hosts that its
        dialog names are checked.
      </p>
      <ul className="list" aria-label="Hosts">
        {hosts.map(([host, reasons]) => (
          <li key={host} className="item">
            <span className="stack tight">
              <strong className="break">{host}</strong>
              <span className="small muted">{reasons.join('; ')}</span>
            </span>
          </li>
        ))}
      </ul>
    </Page>
  )
}
