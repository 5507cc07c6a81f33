import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import browser from 'webextension-polyfill'
import { Button } from '../kit/Button'
import { download } from '../kit/files'
import { Section } from '../kit/Layout'
import { Failure } from '../kit/Notice'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function Diagnostics(): ReactNode {
  const exporting = useAction()

  async function save(): Promise<void> {
    const about = { version: browser.runtime.getManifest().version, browser: navigator.userAgent }
    download('shards-diagnostics.json', await command('exportDiagnostics', about))
  }

  return (
    <Section card title="Diagnostics">
      <p className="muted">
        When something goes wrong, this file helps to find the cause. It has the versions of Shards and your
        browser, the hosts that your networks use, and recent errors, which may name addresses and sites. It
        has no keys or signatures, and Shards sends it nowhere.
      </p>
      <div>
        <Button busy={exporting.busy} onClick={() => exporting.run(save)}>
          <Download aria-hidden /> Export diagnostics
        </Button>
      </div>
      <Failure error={exporting.error} />
    </Section>
  )
}
