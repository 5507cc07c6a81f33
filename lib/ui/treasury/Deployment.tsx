import { type ReactNode, useEffect, useState } from 'react'
import { reveal } from '../../core/text'
import { safeIdOf } from '../../safe/state'
import { ConnectButton } from '../connect/ConnectButton'
import { SignerPicker, useSignerChoice } from '../connect/SignerPicker'
import { Button } from '../kit/Button'
import { Section } from '../kit/Layout'
import { Failure, Loading, Notice } from '../kit/Notice'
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
  const [trackedId, setTrackedId] = useState<string>()
  const status = useRow('transactions', trackedId)?.status
  const ref = { chainId, safe: creation.address }
  const isAdded = useRow('safes', safeIdOf(ref)) !== undefined
  const action = useAction()
  const chainName = reveal(useChain(chainId).name)
  const { signer } = choice
  // A wallet can send it after Shards has stopped waiting, so the chain is asked again at each sign of that.
  const finished = useRows('transactions')
    .filter((each) => each.status !== 'pending')
    .map(({ id }) => id)
  const isDeployed =
    useAnswer('lookForSafe', ref, [finished, action.error]).data?.found === 'safe' || status === 'confirmed'
  const add = (): Promise<void> => action.run(() => command('addSafe', { ...ref, name }))
  useEffect(() => void (status === 'confirmed' && add()), [status])
  return (
    <Section card title={chainName}>
      <Failure
        error={
          (isDeployed && action.errorKind === 'lost-contact' ? undefined : action.error) ??
          (status === 'failed' ? 'The deployment failed or was cancelled.' : undefined)
        }
      />
      {isAdded && (
        <Notice tone="good">
          Created. <a href={`#${routes.safe(ref)}`}>Open the Safe</a>
        </Notice>
      )}
      {status === 'pending' && <Loading>Waiting for the chain…</Loading>}
      {isDeployed && !isAdded && (
        <Button busy={action.busy} onClick={add}>
          Add it to Shards
        </Button>
      )}
      {!isDeployed &&
        status !== 'pending' &&
        (signer ? (
          <>
            <SignerPicker choice={choice} />
            <Button
              kind="primary"
              busy={action.busy}
              onClick={() =>
                action.run(async () =>
                  setTrackedId(await command('deploySafe', { ...creation, chainId, signer })),
                )
              }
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
