import { parse } from '../../core/schemas'
import { defaultSettings, type Settings, settingsSchema } from '../../domain/settings'
import type { Engine } from '../engine'

export async function saveSettings({ store }: Engine, changes: Partial<Settings>): Promise<void> {
  await store.settings.change('settings', (settings = defaultSettings) =>
    parse(settingsSchema, { ...settings, ...changes }, 'Settings'),
  )
}
