import { type ReactNode, useEffect, useState } from 'react'
import { parse, uint } from '../../core/schemas'
import { reveal } from '../../core/text'
import type { Ownership } from '../../safe/settings'
import { safeIdOf } from '../../safe/state'
import { FullAddress } from '../addresses/AddressLabel'
import { ConnectButton } from '../connect/ConnectButton'
import { SignerPicker, useSignerChoice } from '../connect/SignerPicker'
import { Button } from '../kit/Button'
import { Checkbox, Field, Form } from '../kit/Field'
import { Page, Section } from '../kit/Layout'
import { Failure, Loading, Notice } from '../kit/Notice'
import { routes } from '../shell/routes'
import { useChain, useEnabledChains, useRow } from '../state/tables'
import { useAction, useAnswer } from '../state/useAction'
import { command, type ResultOf } from '../state/worker'
import { OwnersForm, resolveOwnership, type TypedOwnership } from './OwnersForm'

type Creation = ResultOf<'planCreation'>

function Deployment({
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
  const isDeployed = useAnswer('lookForSafe', ref).data?.found === 'safe' || status === 'confirmed'
  const add = (): Promise<void> => action.run(() => command('addSafe', { ...ref, name }))
  useEffect(() => void (status === 'confirmed' && add()), [status])
  return (
    <Section card title={chainName}>
      <Failure
        error={action.error ?? (status === 'failed' ? 'The deployment failed or was cancelled.' : undefined)}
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

export function CreateSafe(): ReactNode {
  const chains = useEnabledChains()
  const [name, setName] = useState('')
  const [chainIds, setChainIds] = useState<number[]>([])
  const [typed, setTyped] = useState<TypedOwnership>({ owners: [''], threshold: 1 })
  const [planned, setPlanned] = useState<{ creation: Creation; ownership: Ownership }>()
  const [salt, setSalt] = useState('0')
  const planning = useAction()
  const home = chainIds[0] ?? chains[0]?.id ?? 1

  async function plan(): Promise<void> {
    const ownership = await resolveOwnership(home, typed)
    setPlanned({
      ownership,
      creation: await command('planCreation', {
        ...ownership,
        chainIds,
        salt: parse(uint, salt.trim(), 'The salt'),
      }),
    })
  }

  if (planned)
    return (
      <Page
        title="Create a Safe"
        narrow
        actions={<Button onClick={() => setPlanned(undefined)}>Back</Button>}
      >
        <Section
          card
          title={`Safe ${planned.creation.recipe.version}, ${planned.ownership.threshold} of ${planned.ownership.owners.length} owners`}
        >
          <FullAddress
            chainId={home}
            address={planned.creation.address}
            note="Its address on every network below. Send nothing to it before it is deployed there."
          />
          <h3>Owners</h3>
          {planned.ownership.owners.map((owner) => (
            <FullAddress key={owner} chainId={home} address={owner} />
          ))}
        </Section>
        {chainIds.map((chainId) => (
          <Deployment key={chainId} chainId={chainId} name={name} creation={planned.creation} />
        ))}
      </Page>
    )
  return (
    <Page title="Create a Safe" narrow>
      <Form className="card stack" onSubmit={() => planning.run(plan)}>
        <Field label="Name" placeholder="Treasury" maxLength={60} value={name} onChange={setName} />
        <h2>Networks</h2>
        <div className="columns">
          {chains.map((chain) => (
            <Checkbox
              key={chain.id}
              label={reveal(chain.name)}
              checked={chainIds.includes(chain.id)}
              onChange={(isOn) =>
                setChainIds(isOn ? [...chainIds, chain.id] : chainIds.filter((id) => id !== chain.id))
              }
            />
          ))}
        </div>
        <h2>Owners</h2>
        <OwnersForm chainId={home} value={typed} onChange={setTyped} />
        <Field
          label="Salt"
          inputMode="numeric"
          hint="The same networks, owners, threshold and salt give the same address, so you can finish later. Change it for a second Safe."
          value={salt}
          onChange={setSalt}
        />
        <Failure error={planning.error} />
        <Button kind="primary" type="submit" busy={planning.busy}>
          Show its address
        </Button>
      </Form>
    </Page>
  )
}
