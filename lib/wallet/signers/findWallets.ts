import * as z from 'zod/mini'
import { parse } from '../../core/schemas'
import { type Announcement, announcementSchema, type Transport } from '../../domain/signers'
import { type Engine, settingsOf } from '../engine'
import { signerAt } from './exchange'

const metaMaskIds = [
  'nkbihfbeogaeaoehlefnkodbefgpgknn',
  'ejbalbakoplchlghecdalmeeeajnimhm',
  'webextension@metamask.io',
]

/** Asks MetaMask's port for its chain, which shows the user nothing. Where it is not installed, the port closes at once. */
export async function findMetaMask(engine: Engine): Promise<Transport | undefined> {
  const chosen = settingsOf(engine).metaMaskId
  const probes = (chosen ? [chosen] : metaMaskIds).map(async (extensionId): Promise<Transport> => {
    const transport = { kind: 'port', extensionId } as const
    await signerAt(engine, transport).chainId?.()
    return transport
  })
  return Promise.any(probes).catch(() => undefined)
}

/** Opens the signer tab, and remembers who announced itself there, to list it under its own name. */
export async function findInjected(engine: Engine): Promise<Announcement[]> {
  const { announcements } = engine.store
  const reply = parse(
    z.array(z.unknown()),
    await engine.bridge('signer-tab').request({ method: 'discover' }),
    'The signer tab',
  )
  const found = reply.slice(0, 50).flatMap((entry) => announcementSchema.safeParse(entry).data ?? [])
  for (const { id } of announcements.all())
    if (!found.some((each) => each.id === id)) await announcements.remove(id)
  for (const announcement of found) await announcements.put(announcement)
  return found
}
