import { lazy, type ReactNode, Suspense } from 'react'
import { create } from 'zustand'
import { useRow, useRows, useSettings } from '../state/tables'

const WalletDialogs = lazy(() => import('./WalletDialogs'))

export type OpenDialog = { name: 'connect' } | { name: 'account' | 'network'; connection: string }

export const useWalletDialog = create<{ open?: OpenDialog }>(() => ({}))

export const showDialog = (open: OpenDialog | undefined): void => useWalletDialog.setState({ open })

/** Wraps every page. A pairing or a sign-in is the worker's state, so any page that opens carries it on. */
export function WalletLayer({ children }: { children: ReactNode }): ReactNode {
  const open = useWalletDialog((state) => state.open)
  const pairing = useRow('pairing', 'pairing')
  const connections = useRows('connections')
  const needsSignIn = useSettings().signIn !== 'off'
  // The options page stays usable, since that is where a broken sign-in endpoint is mended.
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
