import { recentWalletsShown } from '../../core/constants'
import { unique } from '../../core/lists'
import { type Engine, settingsOf } from '../engine'
import { saveSettings } from '../settings/saveSettings'

type Recent = ReturnType<typeof settingsOf>['recent']

/** Moves wallets to the front of the connect dialog's recent ones. */
export async function noteRecent(engine: Engine, wallets: Recent): Promise<void> {
  const recent = unique([...wallets, ...settingsOf(engine).recent]).slice(0, recentWalletsShown)
  await saveSettings(engine, { recent })
}
