import '../welcome/welcome.css'
import { type ReactNode, useState } from 'react'
import { reveal } from '../../core/text'
import type { KeyClaim } from '../../safe/keyProof'
import { safeIdOf } from '../../safe/state'
import { FullAddress } from '../addresses/FullAddress'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'
import { Page, Section } from '../kit/Layout'
import { Loading, Notice } from '../kit/Notice'
import { NoSafeFound } from '../safes/NoSafeFound'
import { useChain, useRow, useSafes } from '../state/tables'
import { Arrival } from '../welcome/Arrival'
import { useSafeSearch } from '../welcome/useSafeSearch'
import { AddProof } from './AddProof'
import { ProofCard } from './ProofCard'

function Added({ claim }: { claim: KeyClaim }): ReactNode {
  const name = useRow('safes', safeIdOf(claim))?.name ?? claim.safe
  return (
    <Arrival>
      <Notice>
        This account signed a proof for {reveal(name)} on {reveal(useChain(claim.chainId).name)}. That shows
        that somebody can sign with it, and not who that is.
      </Notice>
      <FullAddress chainId={claim.chainId} address={claim.owner} />
    </Arrival>
  )
}

export function ProveKey(): ReactNode {
  const [text, setText] = useState('')
  const [added, setAdded] = useState<KeyClaim>()
  const { find, lookups, busy, error } = useSafeSearch()
  const found = lookups.filter((lookup) => lookup.found === 'safe')
  const hasSafes = useSafes().length > 0
  return (
    <Page title="Prove a key" narrow>
      <p className="muted">
        Before you become an owner of a Safe, sign a short text for it. The other owners then see that the
        address is right and that its key works. It costs no gas, and you need not add the Safe.
      </p>
      <Form className="card field-and-button" onSubmit={() => find(text)}>
        <Field
          label="Safe address or link"
          placeholder="0x…, eth:0x… or a Safe{Wallet} link"
          value={text}
          error={error}
          onChange={setText}
        />
        <Button kind={found.length > 0 ? undefined : 'primary'} type="submit">
          Find Safe
        </Button>
      </Form>
      {found.map((lookup) => (
        <ProofCard key={safeIdOf(lookup)} {...lookup} />
      ))}
      <NoSafeFound lookups={lookups} isComplete={!busy} />
      {busy && <Loading>Looking on each network…</Loading>}
      {hasSafes && (
        <Section card title="Add a proof that you were sent">
          <p className="muted">
            The review of a transaction that adds this owner shows it, and so do that transaction's link and
            file.
          </p>
          <AddProof onCheck={() => setAdded(undefined)} onAdded={setAdded} />
          {added && <Added claim={added} />}
        </Section>
      )}
    </Page>
  )
}
