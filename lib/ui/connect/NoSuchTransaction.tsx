import type { ReactNode } from 'react'
import type { Hex } from 'viem'
import { Button } from '../kit/Button'
import { Failure } from '../kit/Notice'
import { useRow } from '../state/tables'
import { useAction } from '../state/useAction'

type Props = { chainId: number; hash?: Hex; giveUp(): Promise<unknown> }

/** The way out of waiting for a transaction that never comes. One that Shards has broadcast is in no wallet's list. */
export function NoSuchTransaction({ chainId, hash, giveUp }: Props): ReactNode {
  const isOurs = useRow('broadcasts', `${chainId}:${hash}`) !== undefined
  const action = useAction()
  return (
    <>
      <Failure error={action.error} />
      <Button kind="quiet" busy={action.busy} onClick={() => action.run(giveUp)}>
        {isOurs ? 'The network' : 'My wallet'} has no such transaction
      </Button>
    </>
  )
}
