import type { BrowserContext, Frame, Page } from '@playwright/test'
import type { Address, Hex } from 'viem'

/** How far a transaction or a message has come. Only a message ends as `signed`. */
export type Outcome = {
  status: 'waiting' | 'signed' | 'executed' | 'failed'
  /** The safeTxHash, or the Safe's hash of a message. */
  safeHash: Hex
  /** The owners who have signed. */
  signers: Address[]
  /** The hash on the chain, once it has run. */
  transactionHash?: Hex
}

/** What an owner is shown. */
export type RequestReview = { headline: string; risks: { level: string; code: string; title: string }[] }

/** The codes of the grave risks that the owners accept. Any other stops the step, as it does in the review. */
export type Accepting = { accept?: string[] }

export type Shards = {
  safe: Address
  owners: Address[]
  threshold: number
  /** The id that apps are told. */
  chainId: number
  /** The URL of the chain's node. */
  node: string
  context: BrowserContext
  /** Opens a Safe App in the host. */
  openApp(url: string): Promise<Frame>
  /** Opens a dapp in a tab. With `connected: false` it has to ask for the Safe, and `approve` says yes. */
  openDapp(url: string, options?: { connected?: boolean }): Promise<Page>
  /** Reviews the request that waits, and leaves it waiting. */
  review(): Promise<RequestReview>
  /** Says yes to the next request. The owners who are here sign it, and if they are enough it is executed. */
  approve(options?: Accepting): Promise<Outcome | undefined>
  /** Says no to the next request. */
  reject(): Promise<void>
  /** One owner signs the oldest proposal that lacks them, or else the next request. */
  sign(owner: Address, options?: Accepting): Promise<Outcome>
  /** Executes the transaction that is next in the queue. */
  execute(options?: Accepting): Promise<Outcome>
  /** These owners sign nothing until they are brought back. */
  keepAway(...owners: Address[]): void
  bringBack(...owners: Address[]): void
  /** Puts the chain back to the start of the test, refuses what waits, empties the queue and brings every owner back. */
  reset(): Promise<void>
}
