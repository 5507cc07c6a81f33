import type { ReactNode } from 'react'
import { Redirect, useRoute } from 'wouter'
import { asRecord } from '../../core/json'
import type { AddedSafe } from '../../domain/safes'
import { routes } from '../shell/routes'

const views = ['tokens', 'nfts', 'send', 'receive'] as const

export type View = (typeof views)[number]

const viewOf = (name: unknown): View => views.find((view) => view === name) ?? 'tokens'

/** What Back and a reload return to. */
export const rememberView = (view: View): void => history.replaceState({ view }, '')

/**
 * Takes the view from `assets/send`, `assets/receive` or `assets/nfts`, and puts the page's own address in its place.
 * So the same link works a second time, and Back from a review opens no dialog.
 */
export function ViewLink({
  safe,
  children,
}: {
  safe: AddedSafe
  children(view: View): ReactNode
}): ReactNode {
  const [, params] = useRoute('/safes/:chainId/:safe/assets/:view')
  return params ? (
    <Redirect replace to={routes.safe(safe)} state={{ view: viewOf(params.view) }} />
  ) : (
    children(viewOf(asRecord(history.state).view))
  )
}
