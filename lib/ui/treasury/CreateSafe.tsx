import { type ReactNode, useState } from 'react'
import { inField } from '../../core/fields'
import { parse, uint } from '../../core/schemas'
import { reveal } from '../../core/text'
import { accountsOf } from '../../domain/signers'
import type { Ownership } from '../../safe/settings'
import { FullAddress } from '../addresses/FullAddress'
import { Button } from '../kit/Button'
import { Disclosure } from '../kit/Disclosure'
import { Checkbox, Field, Form } from '../kit/Field'
import { Page, Section } from '../kit/Layout'
import { Failure } from '../kit/Notice'
import { useEnabledChains, useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import type { Creation } from './Deployment'
import { Deployment } from './Deployment'
import { OwnersForm, resolveOwnership, type TypedOwnership } from './OwnersForm'

export function CreateSafe(): ReactNode {
  const chains = useEnabledChains()
  const [me = ''] = accountsOf(useRows('connections'))
  const [name, setName] = useState('')
  const [chainIds, setChainIds] = useState<number[]>([])
  const [typed, setTyped] = useState<TypedOwnership>({ owners: [me], threshold: 1 })
  const [planned, setPlanned] = useState<{ creation: Creation; ownership: Ownership }>()
  const [salt, setSalt] = useState('0')
  const planning = useAction()
  const home = chainIds[0] ?? chains[0]?.id ?? 1

  async function plan(): Promise<void> {
    const ownership = await resolveOwnership(home, typed, chainIds)
    setPlanned({
      ownership,
      creation: await command('planCreation', {
        ...ownership,
        chainIds,
        salt: await inField('salt', () => parse(uint, salt.trim(), 'The salt')),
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
  const saltError = planning.faultAt('salt').error
  const saltField = (
    <Field
      label="Salt"
      inputMode="numeric"
      hint="The same networks, owners, threshold and salt give the same address, so you can finish later. Change it for a second Safe."
      value={salt}
      error={saltError}
      onChange={setSalt}
    />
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
        <OwnersForm
          chainId={home}
          value={typed}
          faultAt={planning.faultAt}
          onChange={(next) => {
            planning.clearError()
            setTyped(next)
          }}
        />
        {saltError ? saltField : <Disclosure summary="Change its address">{saltField}</Disclosure>}
        <Failure error={planning.formError} />
        <Button kind="primary" type="submit" busy={planning.busy}>
          Show its address
        </Button>
      </Form>
    </Page>
  )
}
