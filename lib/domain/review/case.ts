// All that the judge is given. Nothing here asks anyone.
import type { Address, Hex } from 'viem'
import type { Action } from '../../safe/decode'
import type { Simulation } from '../../safe/effects'
import type { MessageMeaning } from '../../safe/messageMeaning'
import type { Message } from '../../safe/messages'
import type { RiskContext } from '../../safe/risks/risk'
import type { SafeTransaction } from '../../safe/transactions'

/** What one Safe's owners are asked to sign, as it was read, with the facts about that Safe. */
export type Case = Pick<RiskContext, 'safe' | 'state' | 'simulation' | 'recipients' | 'queue'> & {
  transaction?: { fields: SafeTransaction; action: Action }
  /** The message, also where a transaction signs it on the chain. */
  signed?: { message: Message; meaning: MessageMeaning }
  /** The sites that are said to have asked. */
  origins: readonly string[]
  /** Each call that puts others off, with what those would do today. */
  later: { scheduling: Action; account: Address; simulation: Simulation }[]
  /** The proposals of other Safes that this signs as an owner. `data` is the hash, or the bytes, that stands for one here. */
  children: { data: Hex; isHeld: boolean; child: Case }[]
  /** What the node foresees of each deployment. `codeHash` is of the code that it leaves at its address. */
  newContracts?: Map<Action, { address: Address; codeHash?: Hex }>
  /** A Safe for which this message is also an owner's signature. */
  alsoSignsFor?: Address
}

/** What holds for every case on one chain. */
export type Knowledge = Pick<RiskContext, 'words' | 'mine' | 'named' | 'parties' | 'tokens' | 'famous'>
