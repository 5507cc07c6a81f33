import { parse } from '../../core/schemas'
import { defaultSettings, type Settings, settingsSchema } from '../../protocol/settings'
import type { Wallet } from '../wallet'

export async function saveSettings({ store }: Wallet, changes: Partial<Settings>): Promise<void> {
  await store.settings.change('settings', (settings = defaultSettings) =>
    parse(settingsSchema, { ...settings, ...changes }, 'Settings'),
  )
}
