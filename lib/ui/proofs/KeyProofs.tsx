import './proofs.css'
import { type ReactNode, useState } from 'react'
import { claimOf, isLongAgo, type KeyStanding } from '../../domain/keyProofs'
import type { Content } from '../../safe/children'
import type { Signable } from '../../safe/hashes'
import { mayAddOwners } from '../../safe/newOwners'
import type { SafeRef } from '../../safe/state'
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

function wordsOn(
  standing: KeyStanding,
  name: ReactNode,
  itsSafe: ReactNode,
): [title: ReactNode, why: string] {
  switch (standing.proof) {
    case 'none':
      return [
        <>
          There is no proof that {name} can sign for {itsSafe}
        </>,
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
          {name} signed a proof for {itsSafe}, dated {dayInWords(standing.date)}
        </>,
        `${standing.by === 'key' ? 'It shows that somebody had the key' : 'It is a contract, which confirms the signature now. That shows that somebody could sign for it'}, and not who that is. Co-owners get the proof with the link or the file, and not from a server.`,
      ]
  }
}

type RowProps = { reviewed: SafeRef; standing: KeyStanding; onAsk(): void; retry(): void }

/** Never in the colour of good news: a thief can prove a key too. */
function NewOwner({ reviewed, standing, onAsk, retry }: RowProps): ReactNode {
  const isFresh = standing.proof === 'valid' && !isLongAgo(Date.parse(standing.date), Date.now())
  const { chainId } = reviewed
  const { safe, owner } = standing
  const [title, why] = wordsOn(
    standing,
    <PartyName chainId={chainId} address={owner} />,
    safe === reviewed.safe ? 'this Safe' : <PartyName chainId={chainId} address={safe} />,
  )
  return (
    <Notice tone={isFresh ? 'info' : 'warn'}>
      <div className="stack tight new-owner">
        <strong className="break">{title}</strong>
        <p>{why}</p>
        {standing.proof === 'valid' && (
          <Disclosure summary="The text and its signature">
            <ProofText claim={{ chainId, ...standing }} />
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

function NewOwners({ signable, approved }: { signable: Signable; approved: Content[] }): ReactNode {
  const { chainId, safe, safeVersion, payload } = signable
  const { data, error, isLoading, retry } = useAnswer(
    'readNewOwners',
    { signable: { chainId, safe, safeVersion, payload }, children: approved },
    useTable('keyProofs'),
  )
  const [asked, setAsked] = useState<KeyStanding>()
  return (
    <>
      {isLoading && <Loading>Checking the proofs of new owners…</Loading>}
      {error && <Notice tone="warn">The proofs of new owners could not be read. {error}</Notice>}
      {data?.map((standing) => (
        <NewOwner
          key={standing.safe + standing.owner}
          reviewed={signable}
          standing={standing}
          onAsk={() => setAsked(standing)}
          retry={retry}
        />
      ))}
      {asked && (
        <AskForProof
          safe={{ chainId, safe: asked.safe }}
          owner={asked.owner}
          onClose={() => setAsked(undefined)}
        />
      )}
    </>
  )
}

/** What a review says of proofs: those of the owners that it brings in, or the one that its message is. */
export function KeyProofs({ safe, signable, proposal }: ReviewProps): ReactNode {
  const approved = proposal?.context.children?.filter(mayAddOwners) ?? []
  if (mayAddOwners(signable) || approved.length > 0)
    return <NewOwners signable={signable} approved={approved} />
  return claimOf(signable) && <SafeProof safe={safe} proposal={proposal} />
}
