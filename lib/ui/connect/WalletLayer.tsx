import { lazy, type ReactNode, Suspense } from 'react'
import { useRow, useRows, useSettings } from '../state/tables'
import { useWalletDialog } from './showDialog'

const WalletDialogs = lazy(() => import('./WalletDialogs'))

/** Wraps every page. A pairing or a sign-in is the worker's state, so any page that opens carries it on. */
export function WalletLayer({ children }: { children: ReactNode }): ReactNode {
  const open = useWalletDialog((state) => state.open)
  const pairing = useRow('pairing', 'pairing')
  const connections = useRows('connections')
  const needsSignIn = useSettings().signIn !== 'off'
  // The options page stays usable, since that is where a broken sign-in endpoint is fixed.
  const unverified =
    needsSignIn && location.pathname !== '/options.html'
      ? connections.find(({ accounts, verified }) => verified !== accounts[0])
      : undefined
  const shown = open ?? (pairing ? ({ name: 'connect' } as const) : undefined)
  return (
    <>
      {children}
      <Suspense>{(shown || unverified) && <WalletDialogs open={shown} unverified={unverified} />}</Suspense>
    </>
  )
}
