import type { ReactNode } from 'react'
import { isUnanswered } from '../../domain/devices'
import { Button } from '../kit/Button'
import { useArmed } from '../kit/useArmed'
import { go, routes } from '../shell/routes'
import { useRow } from '../state/tables'
import { takeCall, thisPage } from './takeCall'

const settlingTime = 1000

/** The way on for a call that this page does not have. The page that has it may have been closed. */
export function MoveCall(): ReactNode {
  const call = useRow('deviceCalls', 'device')
  const isSettled = useArmed(call?.call ?? '', settlingTime)
  if (!isSettled || !isUnanswered(call) || call.page === thisPage) return null
  // The popup closes when it loses the focus, so it never speaks to a device.
  return location.pathname === '/popup.html' ? (
    <Button onClick={() => go(routes.deviceCall)}>Continue in a tab</Button>
  ) : (
    <Button onClick={() => takeCall(call, true)}>Continue here</Button>
  )
}
