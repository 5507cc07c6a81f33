import type { Removal } from '../../domain/removals'
import { offerUndo } from '../kit/Undo'
import { command } from './worker'

/** Offers to undo what a command has removed, if it found anything to remove. */
export function offerToRestore(text: string, removal: Removal | undefined, afterwards?: () => void): void {
  if (removal) offerUndo(text, () => command('undoRemoval', removal).then(afterwards))
}
