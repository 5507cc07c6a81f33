// A fork has its chain's id, so the id proves nothing. A trial on one would be signed for, and paid on, the real chain.
import { withRetry } from 'viem'
import type { Clock } from '../../core/clock'
import { minute, second } from '../../core/constants'
import { failure, isKind, messageOf } from '../../core/errors'
import { getBlock } from '../../node/chain'
import type { Fork } from '../../node/forks'
import type { Node } from '../../node/node'
import type { BlockHeader } from '../../signers/signer'
import { carryOn } from '../diagnostics/log'
import { chainOf, type Engine, nodeOf } from '../engine'
import { forkOf } from '../forkOf'
import type { Session } from './session'

type Blocks = { latest?: BlockHeader; read(number: bigint): Promise<BlockHeader | undefined> }

const lookAgainAfter = second
/** The wallet's node gets longer than one of Ethereum's blocks to catch up. */
const mostLooksForBlock = 15
/** Two honest nodes can disagree on the newest block for a moment. */
const mostLooksAtConflict = 3
/** A fork that mines nothing agrees with its chain on every block that it has, and only falls behind. */
const longestLag = 2 * minute

/** Returns how the two differ, if they do. */
async function compare(
  clock: Clock,
  node: Node,
  first: BlockHeader,
  { latest, read }: Blocks,
): Promise<string | undefined> {
  let head = first
  for (let looks = 1; ; looks++) {
    const twin = looks === 1 && latest?.number === head.number ? latest : await read(head.number)
    if (twin?.hash === head.hash)
      return latest && (latest.timestamp - head.timestamp) * second > longestLag
        ? `the node stops at block ${head.number}, and the wallet is at ${latest.number}`
        : undefined
    if (twin && looks >= mostLooksAtConflict) return `they disagree on block ${head.number}`
    if (looks >= mostLooksForBlock) return `the wallet does not have the node's block ${head.number}`
    await new Promise<void>((resolve) => clock.after(lookAgainAfter, resolve))
    if (twin) head = await getBlock(node)
  }
}

/** Nothing means that the wallet has no such method. Any other failure proves nothing, and stops the step. */
async function blocksOf({ signer: { block }, connection, wait }: Session): Promise<Blocks | undefined> {
  if (!block) return undefined
  const read = (number?: bigint): Promise<BlockHeader | undefined> =>
    withRetry(() => block(number), {
      delay: lookAgainAfter,
      shouldRetry: ({ error }) => isKind(error, 'wallet-refused'),
    }).catch((cause) => {
      throw isKind(cause, 'wallet-refused', 'bad-reply')
        ? failure(
            'wallet-refused',
            `${connection.name} could not read the chain, so Shards cannot check that it is on the right one. Nothing was signed or sent. ${messageOf(cause)}`,
            { cause },
          )
        : cause
    })
  return wait('answer', read).then(
    (latest) => ({ latest, read }),
    (error) => (isKind(error, 'unsupported') ? undefined : Promise.reject(error)),
  )
}

const knownFork = (engine: Engine, chainId: number): Promise<Fork | undefined> =>
  forkOf(engine, chainId).catch(carryOn(engine, 'Asking whether the node is a fork'))

async function differenceOf(engine: Engine, session: Session, chainId: number): Promise<string | undefined> {
  const node = nodeOf(engine, chainId)
  const [fork, head, theirs] = await Promise.all([
    // If the node does not say, the blocks still tell.
    knownFork(engine, chainId),
    getBlock(node),
    blocksOf(session),
  ])
  if (!theirs) return fork && 'the node is a fork, and this wallet cannot show that it uses the same one'
  if (fork && head.number <= fork.copiedUpTo)
    return 'the node is a fork, and has mined no block of its own by which to tell it from the real chain'
  return session.wait('block', () => compare(engine.clock, node, head, theirs))
}

/** Stops unless the wallet and the node see the same chain, as far as either can tell. */
export async function assertSameChain(engine: Engine, session: Session, chainId: number): Promise<void> {
  const difference = await differenceOf(engine, session, chainId)
  if (difference)
    throw failure(
      'wallet-mismatch',
      `${session.connection.name} and your node for ${chainOf(engine, chainId).name} may not be on the same chain: ${difference}. Nothing was signed or sent. Check the node under Networks in the options, and in the wallet.`,
    )
}

/** A device has no node to compare with, and it holds a real key. */
export async function assertNoFork(engine: Engine, chainId: number): Promise<void> {
  if (await knownFork(engine, chainId))
    throw failure(
      'wallet-mismatch',
      `Your node for ${chainOf(engine, chainId).name} is a fork, and what a device signs there is good on the real chain too. Nothing was signed.`,
    )
}
