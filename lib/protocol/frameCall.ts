/**
 * A provider call from within an app host's frame, for its inspector. It is told when it begins, and again with its
 * `ending`. `revert` is the reason in words, if the node said that the call reverts.
 */
export type FrameCall = {
  id: string
  origin: string
  at: number
  method: string
  params: string
  ending?: { milliseconds: number; result?: unknown; error?: string; revert?: string }
}
