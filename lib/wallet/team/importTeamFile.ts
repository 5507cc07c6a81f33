import { failure } from '../../core/errors'
import { allNetworks } from '../../core/schemas'
import { newSafe } from '../../domain/safes'
import { defaultSettings } from '../../domain/settings'
import type { Edit } from '../../domain/tables'
import { acceptedOf } from '../../domain/team/consents'
import type { Contact } from '../../formats/addressBook'
import { parseTeamJson, readTeamFile } from '../../formats/teamFile'
import { safeIdOf } from '../../safe/state'
import { putContacts } from '../contacts'
import type { Engine } from '../engine'
import { putLibraryRows } from '../library/library'
import { keepExpectation } from './keepExpectation'
import { type NetworkPlan, planImport } from './planImport'

function checkedAmong(networks: NetworkPlan[]): NetworkPlan[] {
  const silent = networks.find(({ problem, isLeftOut }) => problem && !isLeftOut)
  if (silent)
    throw failure(
      'node-unreachable',
      `The signer could not be checked on ${silent.name}, so nothing was changed. ${silent.problem}`,
    )
  const checked = networks.filter(({ problem }) => !problem)
  if (checked.length === 0)
    throw failure(
      'not-possible',
      "Accept at least one network, or the file's signer cannot be checked. Nothing was changed.",
    )
  return checked
}

/** An added Safe's name is its own, and not the address book's. Returns the other names. */
const nameSafes = ({ safes }: Edit, names: Contact[]): Contact[] =>
  names.filter(({ chainId, address, name }) => {
    const id = safeIdOf({ chainId, safe: address })
    safes.patch(id, { name, isFromFile: undefined })
    return !safes.get(id)
  })

/**
 * Checks the file's signer on the chain, and then takes all of it in or none. Of what needs consent, only the `accepted`
 * is done. A network that the user leaves off takes its Safes and names with it. Returns the ids of the Safes.
 */
export async function importTeamFile(
  engine: Engine,
  { text, accepted = [] }: { text: string; accepted?: string[] },
): Promise<string[]> {
  const file = readTeamFile(parseTeamJson(text))
  const keys = new Set(accepted)
  const plan = await planImport(engine, file, keys)
  const networks = checkedAmong(plan.networks)
  const isTaken = ({ chainId }: { chainId: number }): boolean =>
    chainId === allNetworks || networks.some(({ id }) => id === chainId)
  const safes = networks.flatMap((network) => network.safes)
  const ids = safes.map(safeIdOf)
  const now = engine.clock.now()
  await engine.store.commit(async (edit) => {
    for (const { changed, tokens, tokenOffers } of networks) {
      if (changed) edit.chains.put(changed)
      for (const token of [...tokens, ...acceptedOf(tokenOffers, keys)]) edit.tokens.put(token)
    }
    for (const safe of safes) {
      if (!edit.safes.get(safeIdOf(safe))) edit.safes.put(newSafe(safe, now))
      keepExpectation(edit, file, safe, now)
    }
    const names = [...acceptedOf(plan.names.offers, keys).flat(), ...plan.names.fresh].filter(isTaken)
    await putContacts(engine, edit, nameSafes(edit, names))
    putLibraryRows(edit, { ...plan.library, abis: plan.library.abis.filter(isTaken) })
    const settings = edit.settings.get('settings') ?? defaultSettings
    const currentSafe = edit.safes.get(settings.currentSafe ?? '')?.id ?? ids[0]
    edit.settings.put(Object.assign({}, settings, { currentSafe }, ...acceptedOf(plan.settings, keys)))
  })
  return ids
}
