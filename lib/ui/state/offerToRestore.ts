import type { Removal } from '../../domain/removals'
import { offerUndo } from '../kit/Undo'
import { go, routes } from '../shell/routes'
import { command } from './worker'

/** Offers to undo what a command has removed, if it found anything to remove. */
export function offerToRestore(text: string, removal: Removal | undefined, afterwards?: () => void): void {
  if (removal) offerUndo(text, () => command('undoRemoval', removal).then(afterwards))
}

/** For a page whose own subject was removed. Home is drawn first, or it would take the focus from the offer. */
export function leaveWithOffer(text: string, removal: Removal | undefined, route: string): void {
  const offer = (): void => offerToRestore(text, removal, () => go(route))
  if (location.hash === `#${routes.home}`) offer()
  else addEventListener('hashchange', offer, { once: true })
  go(routes.home)
}
