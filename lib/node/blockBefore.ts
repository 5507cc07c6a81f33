import { getBlock } from './chain'
import type { Node } from './node'

/** The last block up to `head` whose time is before `time`, in milliseconds. Nothing if even the first is not. */
export async function blockBefore(node: Node, time: number, head: bigint): Promise<bigint | undefined> {
  const isBefore = async (block: bigint): Promise<boolean> =>
    (await getBlock(node, block)).timestamp * 1000 < time
  if (await isBefore(head)) return head
  // Stepping back in growing strides never asks for the chain's oldest blocks, which nodes have begun to drop.
  let [low, high] = [head, head]
  for (let stride = 1024n; low === high; stride *= 4n) {
    if (high === 0n) return undefined
    low = high > stride ? high - stride : 0n
    if (!(await isBefore(low))) high = low
  }
  while (high - low > 1n) {
    const middle = (low + high) / 2n
    if (await isBefore(middle)) low = middle
    else high = middle
  }
  return low
}
