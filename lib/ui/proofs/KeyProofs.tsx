import './proofs.css'
import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { claimOf, isLongAgo, type KeyStanding } from '../../domain/keyProofs'
import type { AddedSafe } from '../../domain/safes'
import { mayAddOwners } from '../../safe/newOwners'
import { PartyName } from '../addresses/PartyName'
import { Button } from '../kit/Button'
import { Disclosure } from '../kit/Disclosure'
import { Loading, Notice } from '../kit/Notice'
import type { ReviewProps } from '../review/reviewProps'
import { useTable } from '../state/tables'
import { useAnswer } from '../state/useAnswer'
import { AskForProof } from './AskForProof'
import { dayInWords } from './dayInWords'
import { ProofText } from './ProofText'
import { SafeProof } from './SafeProof'

function wordsOn(standing: KeyStanding, name: ReactNode): [title: ReactNode, why: string] {
  switch (standing.proof) {
    case 'none':
      return [
        <>There is no proof that {name} can sign</>,
        'A mistyped address or a lost key would be an owner who never signs. If the proposer has a proof, it is in their link or file: a server carries none.',
      ]
    case 'void':
      return [<>The proof by {name} no longer holds</>, 'Its owners or its rules may have changed since.']
    case 'unchecked':
      return [
        <>The proof by {name} could not be checked</>,
        `Only the chain can confirm it. ${standing.reason}`,
      ]
    case 'valid':
      return [
        <>
          {name} signed a proof for this Safe, dated {dayInWords(standing.date)}
        </>,
        `${standing.by === 'key' ? 'It shows that somebody had the key' : 'It is a contract, which confirms the signature now. That shows that somebody could sign for it'}, and not who that is. Co-owners get the proof with the link or the file, and not from a server.`,
      ]
  }
}

type RowProps = { safe: AddedSafe; standing: KeyStanding; onAsk(): void; retry(): void }

/** Never in the colour of good news: a thief can prove a key too. */
function NewOwner({ safe: { chainId, safe }, standing, onAsk, retry }: RowProps): ReactNode {
  const isFresh = standing.proof === 'valid' && !isLongAgo(Date.parse(standing.date), Date.now())
  const [title, why] = wordsOn(standing, <PartyName chainId={chainId} address={standing.owner} />)
  return (
    <Notice tone={isFresh ? 'info' : 'warn'}>
      <div className="stack tight">
        <strong className="break">{title}</strong>
        <p>{why}</p>
        {standing.proof === 'valid' && (
          <Disclosure summary="The text and its signature">
            <ProofText claim={{ chainId, safe, ...standing }} />
            <p className="mono small">{standing.signature}</p>
          </Disclosure>
        )}
        {!isFresh && (
          <div className="proof-action">
            {standing.proof === 'unchecked' ? (
              <Button onClick={retry}>Try again</Button>
            ) : (
              <Button onClick={onAsk}>{standing.proof === 'none' ? 'Get a proof' : 'Get a new proof'}</Button>
            )}
          </div>
        )}
      </div>
    </Notice>
  )
}

function NewOwners({ safe, signable }: { safe: AddedSafe } & Pick<ReviewProps, 'signable'>): ReactNode {
  const { chainId, safeVersion, payload } = signable
  const { data, error, isLoading, retry } = useAnswer(
    'readNewOwners',
    { signable: { chainId, safe: safe.safe, safeVersion, payload } },
    useTable('keyProofs'),
  )
  const [asked, setAsked] = useState<Address>()
  return (
    <>
      {isLoading && <Loading>Checking the proofs of new owners…</Loading>}
      {error && <Notice tone="warn">The proofs of new owners could not be read. {error}</Notice>}
      {data?.map((standing) => (
        <NewOwner
          key={standing.owner}
          safe={safe}
          standing={standing}
          onAsk={() => setAsked(standing.owner)}
          retry={retry}
        />
      ))}
      {asked && <AskForProof safe={safe} owner={asked} onClose={() => setAsked(undefined)} />}
    </>
  )
}

/** What a review says of proofs: those of the owners that it brings in, or the one that its message is. */
export function KeyProofs({ safe, signable, proposal }: ReviewProps): ReactNode {
  if (mayAddOwners(signable.payload)) return <NewOwners safe={safe} signable={signable} />
  return claimOf(signable) && <SafeProof safe={safe} proposal={proposal} />
}
