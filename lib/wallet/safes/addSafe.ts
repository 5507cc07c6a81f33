import { failure, invalid } from '../../core/errors'
import { shortAddress } from '../../core/text'
import { texts } from '../../core/texts'
import type { AddedSafe } from '../../protocol/safes'
import { type SafeRef, safeIdOf } from '../../safe/state'
import { saveSettings } from '../settings/saveSettings'
import { safeOf, settingsOf, type Wallet } from '../wallet'
import { lookForSafe } from './findSafes'

/** Adding a Safe that is already there only renames it, if a name is given. */
export async function addSafe(
  wallet: Wallet,
  { name, ...ref }: SafeRef & { name?: string },
): Promise<AddedSafe> {
  const id = safeIdOf(ref)
  if (!wallet.store.safes.get(id)) {
    const sighting = await lookForSafe(wallet, ref)
    if (sighting.found === 'unreachable')
      throw failure('node-unreachable', `${texts.safeLoadFailed}. ${sighting.reason}`)
    if (sighting.found !== 'safe') throw invalid(sighting.reason)
    const { chainId, safe, state } = sighting
    const now = Date.now()
    const settled = { block: state.block, nonce: state.nonce }
    await wallet.store.safes.change(
      id,
      (known) =>
        known ?? {
          id,
          chainId,
          safe,
          name: `Safe ${shortAddress(safe)}`,
          addedAt: now,
          notify: true,
          state,
          readAt: now,
          settled,
        },
    )
  }
  if (name?.trim()) await editSafe(wallet, { id, name })
  if (!wallet.store.safes.get(settingsOf(wallet).currentSafe ?? ''))
    await saveSettings(wallet, { currentSafe: id })
  return safeOf(wallet, id)
}

export async function editSafe(
  { store }: Wallet,
  { id, name, notify }: { id: string; name?: string; notify?: boolean },
): Promise<void> {
  if (name?.trim() === '') throw invalid('Give the Safe a name.')
  await store.safes.patch(id, (safe) => ({ name: name?.trim() ?? safe.name, notify: notify ?? safe.notify }))
}
