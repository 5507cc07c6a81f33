import { type Address, type Hex, keccak256, stringToHex } from 'viem'
import type { Device } from '../backend'
import { type Gateway, orOlder } from './routes'

const notificationTypes = [
  'CONFIRMATION_REQUEST',
  'EXECUTED_MULTISIG_TRANSACTION',
  'MESSAGE_CONFIRMATION_REQUEST',
  'INCOMING_ETHER',
  'INCOMING_TOKEN',
  'MODULE_TRANSACTION',
]

/** Older gateways want an owner's signature, which `signHash` is asked for only then. */
export async function registerDevice(
  gateway: Gateway,
  { uuid, token, chainId, safe }: Device,
  signHash: (hash: Hex) => Promise<Hex>,
): Promise<void> {
  const common = { cloudMessagingToken: token, deviceType: 'WEB' }
  const body = {
    ...common,
    deviceUuid: uuid,
    safes: [{ chainId: String(chainId), address: safe, notificationTypes }],
  }
  await orOlder(gateway('/v2/register/notifications', { method: 'POST', body }), async () => {
    const timestamp = String(Math.floor(Date.now() / 1000))
    const signature = await signHash(keccak256(stringToHex(`gnosis-safe${timestamp}${uuid}${token}${safe}`)))
    const safeRegistrations = [{ chainId: String(chainId), safes: [safe], signatures: [signature] }]
    return gateway('/v1/register/notifications', {
      method: 'POST',
      body: {
        ...common,
        uuid,
        timestamp,
        buildNumber: '0',
        bundle: 'shards',
        version: '1',
        safeRegistrations,
      },
    })
  })
}

/** Without `safe`, the whole device goes from this chain. */
export async function unregisterDevice(gateway: Gateway, uuid: string, safe?: Address): Promise<void> {
  const request = { method: 'DELETE', path: { uuid, safe_address: safe ?? '' } } as const
  if (safe)
    await orOlder(
      gateway('/v2/chains/{chainId}/notifications/devices/{uuid}/safes/{safe_address}', request),
      () => gateway('/v1/chains/{chainId}/notifications/devices/{uuid}/safes/{safe_address}', request),
    )
  else
    await orOlder(gateway('/v2/chains/{chainId}/notifications/devices/{uuid}', request), () =>
      gateway('/v1/chains/{chainId}/notifications/devices/{uuid}', request),
    )
}
