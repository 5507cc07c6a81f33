import { Globe } from 'lucide-react'
import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import type { Site } from '../../domain/sites'
import { Button } from '../kit/Button'
import { Checkbox } from '../kit/Field'
import { Page, Section } from '../kit/Layout'
import { Empty, Failure } from '../kit/Notice'
import { offerUndo } from '../kit/Undo'
import { useRow, useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, perform } from '../state/worker'

export function SiteSwitches({ origin }: { origin: string }): ReactNode {
  const site = useRow('sites', origin)
  return (
    <>
      <Checkbox
        label="Reply at the first signature"
        hint="The site gets the safeTxHash and does not wait for the execution."
        checked={site?.replyEarly ?? false}
        onChange={(replyEarly) => perform('editSite', { origin, replyEarly })}
      />
      <Checkbox
        label="Appear as MetaMask"
        hint="For old dapps that know no other wallet. Reload the site afterwards."
        checked={site?.asMetaMask ?? false}
        onChange={(asMetaMask) => perform('editSite', { origin, asMetaMask })}
      />
    </>
  )
}

function SiteCard({ site }: { site: Site }): ReactNode {
  const origin = site.id
  const safe = useRow('safes', site.safe)
  const disconnecting = useAction()
  return (
    <Section
      card
      title={origin}
      actions={
        safe && (
          <Button
            kind="quiet"
            onClick={() =>
              disconnecting.run(async () => {
                await command('disconnectSite', { origin })
                offerUndo(`Disconnected ${origin}.`, () => command('connectSite', { origin, safe: safe.id }))
              })
            }
          >
            Disconnect
          </Button>
        )
      }
    >
      <p className="muted">{safe ? `Connected to ${reveal(safe.name)}` : 'Not connected'}</p>
      <Failure error={disconnecting.error} />
      <SiteSwitches origin={origin} />
      {Boolean(site.addressBookSince) && (
        <div className="row spread">
          It may read your address book.
          <Button kind="quiet" onClick={() => perform('editSite', { origin, addressBookSince: 0 })}>
            Revoke
          </Button>
        </div>
      )}
    </Section>
  )
}

export function Sites(): ReactNode {
  const sites = useRows('sites').filter((site) => site.safe || site.addressBookSince || site.asMetaMask)
  return (
    <Page title="Sites" narrow>
      {sites.map((site) => (
        <SiteCard key={site.id} site={site} />
      ))}
      {sites.length === 0 && (
        <Empty icon={Globe} title="No site is connected">
          A site sees no account until you connect it.
        </Empty>
      )}
    </Page>
  )
}
