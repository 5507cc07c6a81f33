import { shorten } from '../../core/text'
import type { DeviceAccount } from '../../domain/devices'
import { connectionIdOf } from '../../domain/signers'
import type { Engine } from '../engine'
import { noteRecent } from '../signers/noteRecent'

/** Remembers accounts that a page has read from a device. Each is a connection of its own, with its path. */
export async function connectDevice(
  engine: Engine,
  { name, accounts }: { name: string; accounts: DeviceAccount[] },
): Promise<void> {
  await engine.store.commit(({ connections }) => {
    for (const chosen of accounts) {
      const transport = { ...chosen, kind: 'device' } as const
      connections.put({
        id: connectionIdOf(transport),
        wallet: chosen.device,
        name: shorten(name),
        transport,
        accounts: [chosen.account],
        canSwitch: false,
        status: 'connected',
        connectedAt: engine.clock.now(),
      })
    }
  })
  await noteRecent(
    engine,
    accounts.map(({ device }) => device),
  )
}
