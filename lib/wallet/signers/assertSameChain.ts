// A fork has its chain's id, so the id proves nothing. A trial on one would be signed for, and paid on, the real chain.
import { minute, second } from '../../core/constants'
import { type CodedError, failure, isKind } from '../../core/errors'
import { sleep } from '../../core/time'
import { getBlock } from '../../node/chain'
import type { BlockHeader } from '../../signers/signer'
import { logError } from '../diagnostics/log'
import { chainOf, nodeOf, type Wallet } from '../wallet'
import type { Session } from './readySigner'

type ReadBlock = (number?: bigint) => Promise<BlockHeader | undefined>

const lookAgainAfter = second
/** The wallet's node gets longer than one of Ethereum's blocks to catch up. */
const mostLooksForBlock = 15
/** Two honest nodes can disagree on the newest block for a moment. */
const mostLooksAtConflict = 3
/** A fork that mines nothing agrees with its chain on every block that it has, and only falls behind. */
const longestLag = 2 * minute

/** Returns how the two differ, if they do. */
async function compare(ours: () => Promise<BlockHeader>, theirs: ReadBlock): Promise<string | undefined> {
  let head = await ours()
  for (let looks = 1; ; looks++) {
    const latest = await theirs()
    const twin = latest?.number === head.number ? latest : await theirs(head.number)
    if (twin?.hash === head.hash)
      return latest && (latest.timestamp - head.timestamp) * second > longestLag
        ? `the node stops at block ${head.number}, and the wallet is at ${latest.number}`
        : undefined
    if (twin && looks >= mostLooksAtConflict) return `they disagree on block ${head.number}`
    if (looks >= mostLooksForBlock) return `the wallet does not have the node's block ${head.number}`
    await sleep(lookAgainAfter)
    if (twin) head = await ours()
  }
}

/** Stops unless the wallet and the node see the same chain, as far as either can tell. */
export async function assertSameChain(wallet: Wallet, session: Session, chainId: number): Promise<void> {
  const { connection, signer, wait } = session
  const { block } = signer
  const node = nodeOf(wallet, chainId)
  const mismatch = (reason: string): CodedError =>
    failure(
      'wallet-mismatch',
      `${connection.name} and your node for ${chainOf(wallet, chainId).name} are not on the same chain: ${reason}. One may be a local fork, or far behind. Nothing was signed or sent. Check the node under Networks in the options.`,
    )
  if (!block) return
  try {
    const difference = await compare(
      () => getBlock(node),
      (number) => wait('answer', () => block(number)),
    )
    if (difference) throw mismatch(difference)
  } catch (error) {
    if (!isKind(error, 'unsupported', 'wallet-refused')) throw error
    await logError(wallet, "Reading the wallet's block", error)
  }
}
