import { failure, invalid } from '../../core/errors'
import { tidyName } from '../../core/text'
import { texts } from '../../core/texts'
import { type AddedSafe, newSafe } from '../../domain/safes'
import { type SafeRef, safeIdOf } from '../../safe/state'
import { type Engine, safeOf, settingsOf } from '../engine'
import { saveSettings } from '../settings/saveSettings'
import { lookForSafe } from './findSafes'
import { markFirstSeen } from './refreshSafe'

/** Adding a Safe that is already there only renames it, if a name is given. */
export async function addSafe(
  engine: Engine,
  { name, isFromFile, ...ref }: SafeRef & { name?: string; isFromFile?: true },
): Promise<AddedSafe> {
  const id = safeIdOf(ref)
  if (!engine.store.safes.get(id)) {
    const lookup = await lookForSafe(engine, ref)
    if (lookup.found === 'unreachable')
      throw failure('node-unreachable', `${texts.safeLoadFailed}. ${lookup.reason}`)
    if (lookup.found !== 'safe') throw invalid(lookup.reason)
    const added = { ...newSafe(lookup, engine.clock.now()), ...(isFromFile && { isFromFile }) }
    await engine.store.safes.change(id, (known) => known ?? added)
    await markFirstSeen(engine, id)
  }
  if (!isFromFile)
    await engine.store.safes.patch(id, (known) => (known.isFromFile ? { isFromFile: undefined } : undefined))
  if (tidyName(name ?? '')) await editSafe(engine, { id, name })
  if (!engine.store.safes.get(settingsOf(engine).currentSafe ?? ''))
    await saveSettings(engine, { currentSafe: id })
  return safeOf(engine, id)
}

export async function editSafe(
  { store }: Engine,
  { id, name, notify }: { id: string; name?: string; notify?: boolean },
): Promise<void> {
  const tidied = name && tidyName(name)
  if (tidied === '') throw invalid('Give the Safe a name.')
  await store.safes.patch(id, (safe) => ({
    name: tidied ?? safe.name,
    notify: notify ?? safe.notify,
    ...(name && safe.isFromFile && { isFromFile: undefined }),
  }))
}
