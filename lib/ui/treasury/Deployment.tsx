import { type ReactNode, useState } from 'react'
import { reveal } from '../../core/text'
import { safeIdOf } from '../../safe/state'
import { AwaitingChain } from '../connect/AwaitingChain'
import { ConnectButton } from '../connect/ConnectButton'
import { SignerPicker, useSignerChoice } from '../connect/SignerPicker'
import { Button } from '../kit/Button'
import { Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { routes } from '../shell/routes'
import { useChain, useRow, useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { useAnswer } from '../state/useAnswer'
import { command, type ResultOf } from '../state/worker'

export type Creation = ResultOf<'planCreation'>

export function Deployment({
  chainId,
  name,
  creation,
}: {
  chainId: number
  name: string
  creation: Creation
}): ReactNode {
  const choice = useSignerChoice(chainId, {})
  // A deployment that an earlier visit began is taken up.
  const latest = useRows('transactions')
    .filter((each) => each.chainId === chainId && each.creates?.safe === creation.address)
    .sort((a, b) => b.addedAt - a.addedAt)[0]
  const status = latest?.status
  const ref = { chainId, safe: creation.address }
  const added = useRow('safes', safeIdOf(ref))
  const action = useAction()
  const chainName = reveal(useChain(chainId).name)
  const { signer } = choice
  // A wallet can send it after Shards has stopped waiting, so the chain is asked again at each sign of that.
  const finished = useRows('transactions')
    .filter((each) => each.status !== 'pending')
    .map(({ id }) => id)
  const lookup = useAnswer('lookForSafe', ref, [finished, action.error]).data
  const isDeployed = lookup?.found === 'safe' || status === 'confirmed'
  // By the first look that this page takes, since a co-owner may have made it.
  const [existedBefore, setExistedBefore] = useState<boolean>()
  if (existedBefore === undefined && lookup && lookup.found !== 'unreachable')
    setExistedBefore(lookup.found === 'safe' && status !== 'pending')
  const add = (): Promise<void> => action.run(() => command('addSafe', { ...ref, name }))
  return (
    <Section card title={chainName}>
      <Failure
        error={
          (isDeployed && action.errorKind === 'lost-contact' ? undefined : action.error) ??
          (status === 'failed' && !isDeployed ? 'The deployment failed or was cancelled.' : undefined)
        }
      />
      {existedBefore && (
        <Notice tone="warn">
          This Safe exists already
          {added && (
            <>
              , as <a href={`#${routes.safe(ref)}`}>{reveal(added.name)}</a>
            </>
          )}
          , so nothing new is created. For a second one with the same owners, go back and change the salt.
        </Notice>
      )}
      {added && !existedBefore && (
        <Notice tone="good">
          Created. <a href={`#${routes.safe(ref)}`}>Open the Safe</a>
        </Notice>
      )}
      {latest?.status === 'pending' && <AwaitingChain chainId={chainId} hash={latest.hash} />}
      {isDeployed && !added && status !== 'pending' && (
        <Button busy={action.busy} onClick={add}>
          Add it to Shards
        </Button>
      )}
      {!isDeployed &&
        !added &&
        status !== 'pending' &&
        (signer ? (
          <>
            <SignerPicker choice={choice} />
            <Button
              kind="primary"
              busy={action.busy}
              onClick={() => action.run(() => command('deploySafe', { ...creation, chainId, signer, name }))}
            >
              Deploy on {chainName}
            </Button>
          </>
        ) : (
          <ConnectButton another />
        ))}
    </Section>
  )
}
