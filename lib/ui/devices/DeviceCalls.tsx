import { lazy, type ReactNode, Suspense, useEffect } from 'react'
import { isUnanswered } from '../../domain/devices'
import { queryClient } from '../state/queryClient'
import { useRow } from '../state/tables'
import { takeCall } from './takeCall'
import { useOwnCall } from './useOwnCall'

const DeviceCallDialog = lazy(async () => ({
  default: (await import('./DeviceCallDialog')).DeviceCallDialog,
}))

const headStart = 500

/** Makes a page one that can speak to a device. A call goes to the page whose button led to it, or else to the one in front. */
export function DeviceCalls(): ReactNode {
  const row = useRow('deviceCalls', 'device')
  const call = isUnanswered(row) && !row.page ? row.call : undefined
  useEffect(() => {
    if (!call) return
    if (queryClient.isMutating() > 0) return takeCall({ call }, false)
    const timer = setTimeout(() => document.hasFocus() && takeCall({ call }, false), headStart)
    return () => clearTimeout(timer)
  }, [call])
  const own = useOwnCall()
  return <Suspense>{own && <DeviceCallDialog key={own.call} call={own} />}</Suspense>
}
