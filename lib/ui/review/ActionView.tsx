import { type ReactNode, useState } from 'react'
import { type Address, size, zeroAddress } from 'viem'
import { count } from '../../core/text'
import { proposalIdOf } from '../../domain/proposals'
import { type Action, decodeCall, flatten, recipientOf, tokenOf } from '../../safe/decode'
import { describeAction, type Vocabulary } from '../../safe/describe'
import { safeIdOf } from '../../safe/state'
import { FullAddress } from '../addresses/FullAddress'
import { Button } from '../kit/Button'
import { Code } from '../kit/Code'
import { Disclosure } from '../kit/Disclosure'
import { Fact, Facts } from '../kit/Facts'
import { Sentence } from '../kit/Sentence'
import { useStoredRow } from '../state/stored'
import { useRow } from '../state/tables'
import { UnknownCall } from './UnknownCall'
import { useVocabulary } from './useVocabulary'

type Props = { chainId: number; words: Vocabulary; action: Action }

const shownAtFirst = 25

/** Every address that the sentence shortens. */
function partiesOf(action: Action): [label: string, address: Address | undefined][] {
  const token: [string, Address | undefined] = ['Token', tokenOf(action)]
  switch (action.kind) {
    case 'coin':
      return [['To', action.call.to]]
    case 'transfer':
    case 'nft':
      return [
        ['From', action.from === action.account ? undefined : action.from],
        ['To', recipientOf(action)],
        token,
      ]
    case 'grant':
      return [['Spender', action.grant.spender], token]
    case 'setting': {
      const { setting } = action
      return [
        ['Old owner', 'from' in setting ? setting.from : undefined],
        ['Owner', 'owner' in setting ? setting.owner : undefined],
        ['Contract', 'target' in setting && setting.target !== zeroAddress ? setting.target : undefined],
      ]
    }
    case 'execute':
    case 'approve-hash':
      return [['Safe', action.call.to]]
    case 'unknown':
      return [['Contract', action.call.to]]
    default:
      return []
  }
}

/** A hash says nothing, so the transaction behind it is shown, if Shards holds one that gives this hash. */
function ApprovedTransaction({
  chainId,
  safe,
  hash,
}: {
  chainId: number
  safe: Address
  hash: `0x${string}`
}): ReactNode {
  const proposal = useStoredRow('proposals', proposalIdOf(chainId, hash)).row
  const libraries = useRow('safes', safeIdOf({ chainId, safe }))?.state.libraries ?? []
  const transaction =
    proposal?.safe === safe && proposal.payload.kind === 'transaction'
      ? proposal.payload.transaction
      : undefined
  const action = transaction && decodeCall(transaction, safe, libraries)
  const words = useVocabulary(chainId, action ? flatten(action).flatMap((each) => tokenOf(each) ?? []) : [])
  return (
    <>
      <Facts stacked>
        <Fact mono label="safeTxHash">
          {hash}
        </Fact>
        {transaction && <Fact label="Its nonce">{String(transaction.nonce)}</Fact>}
      </Facts>
      {action && <Step chainId={chainId} words={words} action={action} />}
    </>
  )
}

export function Step({ number, ...props }: Props & { number?: number }): ReactNode {
  return (
    <div className="step stack">
      <strong className="break">
        {number && `${number}. `}
        <Sentence>{describeAction(props.words, props.action)}</Sentence>
      </strong>
      <ActionView {...props} />
    </div>
  )
}

function Batch({ actions, ...props }: Omit<Props, 'action'> & { actions: Action[] }): ReactNode {
  const [most, setMost] = useState(shownAtFirst)
  return (
    <>
      {actions.slice(0, most).map((action, index) => (
        <Step key={index} number={index + 1} {...props} action={action} />
      ))}
      {actions.length > most && (
        <Button onClick={() => setMost(most * 4)}>Show more of the {count(actions.length, 'call')}</Button>
      )}
    </>
  )
}

/** The particulars of one action, below its sentence. */
export function ActionView(props: Props): ReactNode {
  const { chainId, words, action } = props
  const parties = partiesOf(action).flatMap(([label, address]) =>
    address
      ? [
          <Fact key={label} label={label}>
            <FullAddress chainId={chainId} address={address} />
          </Fact>,
        ]
      : [],
  )
  return (
    <div className="stack">
      {parties.length > 0 && <Facts stacked>{parties}</Facts>}
      {action.kind === 'batch' && <Batch chainId={chainId} words={words} actions={action.actions} />}
      {action.kind === 'execute' && <Step {...props} action={action.action} />}
      {action.kind === 'approve-hash' && (
        <ApprovedTransaction chainId={chainId} safe={action.call.to} hash={action.hash} />
      )}
      {action.kind === 'grant' && Boolean(action.expiration) && (
        <p className="muted">
          Until {new Date(Math.min((action.expiration ?? 0) * 1000, 8e15)).toUTCString()}.
        </p>
      )}
      {action.kind === 'deploy' && (
        <Disclosure summary={`Code, ${count(size(action.code), 'byte')}`}>
          <Code>{action.code}</Code>
        </Disclosure>
      )}
      {action.kind === 'sign-message' && (
        <Facts stacked>
          <Fact mono label="The message's hash">
            {action.digest}
          </Fact>
        </Facts>
      )}
      {action.kind === 'rejection' && <p className="muted">It moves nothing.</p>}
      {action.kind === 'upgrade' && (
        <p className="muted">Through Safe's migration contract, whose code is verified.</p>
      )}
      {action.kind === 'unknown' && <UnknownCall chainId={chainId} call={action.call} />}
    </div>
  )
}
