import browser from 'webextension-polyfill'
import type { Snapshot } from '../../domain/tables'
import { glanceKey } from '../../protocol/glance'
import { decode } from '../../protocol/wire'
import { useMirror } from '../state/worker'

/** The worker is mostly asleep when the popup opens. Until it answers, the popup draws what it left behind. */
export async function showGlance(): Promise<void> {
  const hasSnapshot = (): boolean => useMirror.getState().snapshot !== undefined
  if (hasSnapshot()) return
  const { [glanceKey]: text } = await browser.storage.session.get(glanceKey)
  if (typeof text === 'string' && !hasSnapshot())
    useMirror.setState({ snapshot: decode<{ snapshot: Snapshot }>(text).snapshot, isGlance: true })
}
