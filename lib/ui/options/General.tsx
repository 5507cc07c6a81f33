import type { ReactNode } from 'react'
import type { Settings } from '../../domain/settings'
import { Checkbox, Select } from '../kit/Field'
import { Page } from '../kit/Layout'
import { useSettings } from '../state/tables'
import { perform } from '../state/worker'
import { Diagnostics } from './Diagnostics'

export function General(): ReactNode {
  const { theme, defaultWallet } = useSettings()
  return (
    <Page title="General" narrow>
      <div className="card stack loose">
        <Select
          label="Theme"
          value={theme}
          options={[
            ['system', 'As the system'],
            ['light', 'Light'],
            ['dark', 'Dark'],
          ]}
          onChange={(value) => perform('saveSettings', { theme: value as Settings['theme'] })}
        />
        <Checkbox
          label="Make Shards the default wallet"
          hint="Shards takes window.ethereum even where another wallet has it. This applies to pages as they load."
          checked={defaultWallet}
          onChange={(checked) => perform('saveSettings', { defaultWallet: checked })}
        />
      </div>
      <Diagnostics />
    </Page>
  )
}
