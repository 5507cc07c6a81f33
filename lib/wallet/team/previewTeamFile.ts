import type { Address } from 'viem'
import type { Row } from '../../domain/tables'
import type { Consent } from '../../domain/team/consents'
import { ownedBy } from '../../domain/team/ownedBy'
import type { Contact } from '../../formats/addressBook'
import { parseTeamJson, readTeamFile } from '../../formats/teamFile'
import { type ControlChange, compareControl } from '../../safe/control'
import { type SafeRef, safeIdOf } from '../../safe/state'
import type { Engine } from '../engine'
import { planImport } from './planImport'

type PreviewedSafe = SafeRef & {
  name: string
  network: string
  isNew: boolean
  /** Why the signer's ownership could not be checked. */
  problem?: string
  /** Between the file and the chain. */
  differences: ControlChange[]
}

export type TeamPreview = {
  signer: Address
  signedAt: number
  /** One of its Safes already has a later team file. */
  isOlder: boolean
  /** The user has Safes, and the signer owns none of them. Its names would count for those too. */
  isFromOutsider: boolean
  safes: PreviewedSafe[]
  names: Contact[]
  tokens: Row<'tokens'>[]
  abis: number
  descriptors: number
  consents: Consent[]
}

/** What `importTeamFile` would do with these consents. It changes nothing, and asks no node that has none. */
export async function previewTeamFile(
  engine: Engine,
  { text, accepted = [] }: { text: string; accepted?: string[] },
): Promise<TeamPreview> {
  const file = readTeamFile(parseTeamJson(text))
  const { networks, settings, names, library } = await planImport(engine, file, new Set(accepted))
  const signedAt = Date.parse(file.team.signedAt)
  const known = (ref: SafeRef): Row<'safes'> | undefined => engine.store.safes.get(safeIdOf(ref))
  const safes = networks.flatMap(({ id, name: network, problem, safes: checked }) =>
    file.team.safes
      .filter(({ chainId }) => chainId === id)
      .map(({ control, ...listed }) => {
        const state = checked.find(({ safe }) => safe === listed.safe)?.state
        const differences = state ? compareControl(control, state) : []
        return { ...listed, network, isNew: !known(listed), problem, differences }
      }),
  )
  const offers = [
    ...networks.flatMap((network) => network.offers),
    ...settings,
    ...names.offers,
    ...networks.flatMap((network) => network.tokenOffers),
  ]
  const own = engine.store.safes.all().filter(({ isFromFile }) => !isFromFile)
  return {
    signer: file.signer,
    signedAt,
    isOlder: safes.some((safe) => (known(safe)?.expected?.signedAt ?? 0) > signedAt),
    isFromOutsider: own.length > 0 && ownedBy(file.signer, own).length === 0,
    safes,
    names: names.fresh.filter(
      (entry) => !safes.some(({ chainId, safe }) => chainId === entry.chainId && safe === entry.address),
    ),
    tokens: networks.flatMap(({ tokens }) => tokens),
    abis: library.abis.length,
    descriptors: library.descriptors.length,
    consents: offers.map(({ change: _, ...consent }) => consent),
  }
}
