import { type ReactNode, useState } from 'react'
import { type Address, zeroAddress } from 'viem'
import { invalid } from '../../core/errors'
import { isSameOwnership, queuedOwnership, undecidedText } from '../../domain/queuedOwnership'
import type { AddedSafe } from '../../domain/safes'
import { upgradesFor } from '../../safe/creation'
import type { Ownership } from '../../safe/settings'
import { disableModuleCall, planOwnership, settingCall } from '../../safe/settings'
import type { Call } from '../../safe/transactions'
import { isAtLeast } from '../../safe/versions'
import { AddressField } from '../addresses/AddressField'
import { ContractAddress } from '../details/Details'
import { Button } from '../kit/Button'
import { Form } from '../kit/Field'
import { Page, Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { Freshness } from '../safes/Freshness'
import { MoreModules } from '../safes/MoreModules'
import { requestReview } from '../state/requestReview'
import { useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { OwnersForm, resolveOwnership, type TypedOwnership } from './OwnersForm'

const purposes = {
  Module: 'A module can move every asset with no signature.',
  Guard: 'A guard checks each transaction, and can block any of them.',
  'Fallback handler': 'It lets the Safe sign messages and receive NFTs.',
}

type ContractsProps = {
  safe: AddedSafe
  noun: keyof typeof purposes
  current: (Address | undefined)[]
  set(target: Address): Call
  remove(target: Address): Call
}

function Contracts({ safe, noun, current, set, remove }: ContractsProps): ReactNode {
  const [text, setText] = useState('')
  const action = useAction()
  async function review(): Promise<void> {
    await requestReview(safe, [set(await command('resolveRecipient', { chainId: safe.chainId, text }))])
  }
  return (
    <Section card title={noun}>
      <p className="muted">{purposes[noun]}</p>
      {current.map(
        (address) =>
          address && (
            <div key={address} className="row spread">
              <ContractAddress chainId={safe.chainId} address={address} />
              <Button kind="quiet" onClick={() => action.run(() => requestReview(safe, [remove(address)]))}>
                Remove
              </Button>
            </div>
          ),
      )}
      <Form className="row top" onSubmit={() => action.run(review)}>
        <AddressField
          label={`New ${noun.toLowerCase()}`}
          hideLabel
          placeholder={`Address or contact for a new ${noun.toLowerCase()}`}
          chainId={safe.chainId}
          value={text}
          error={action.error}
          onChange={setText}
        />
        <Button type="submit" disabled={!text.trim()}>
          Review
        </Button>
      </Form>
    </Section>
  )
}

export function SafeSettings({ safe }: { safe: AddedSafe }): ReactNode {
  const { state, safe: address } = safe
  const { ownership, undecidedAt } = queuedOwnership(useRows('proposals'), safe)
  // An edit of an older list would put back whatever co-owners have changed since.
  const [draft, setDraft] = useState<{ from: Ownership; typed: TypedOwnership }>()
  const edited = draft && isSameOwnership(draft.from, ownership) ? draft.typed : undefined
  const action = useAction()
  const upgrades = upgradesFor(state)

  async function reviewOwners(): Promise<void> {
    if (undecidedAt !== undefined) throw invalid(undecidedText(undecidedAt))
    const calls = planOwnership(address, ownership, await resolveOwnership(safe.chainId, edited ?? ownership))
    if (calls.length === 0)
      throw invalid('These are the owners and threshold that the Safe has, or has queued.')
    await requestReview(safe, calls)
  }

  const slot = (
    noun: keyof typeof purposes,
    current: Address | undefined,
    name: 'setGuard' | 'setFallbackHandler',
  ): ReactNode => (
    <Contracts
      safe={safe}
      noun={noun}
      current={[current]}
      set={(target) => settingCall(address, name, target)}
      remove={() => settingCall(address, name, zeroAddress)}
    />
  )
  return (
    <Page title="Settings" narrow>
      <Freshness safe={safe} />
      <Section card title="Owners and threshold">
        <Form onSubmit={() => action.run(reviewOwners)}>
          {draft && !edited && (
            <Notice tone="warn">
              The owners or the threshold changed while you were editing, so the form starts again.
            </Notice>
          )}
          {undecidedAt !== undefined && <Notice tone="warn">{undecidedText(undecidedAt)}</Notice>}
          {ownership.threshold >= ownership.owners.length && ownership.owners.length > 1 && (
            <Notice>Every owner has to sign a change, also one whose key is being replaced.</Notice>
          )}
          {!isSameOwnership(ownership, state) && (
            <Notice>A queued transaction changes these. The form shows them as they will be after it.</Notice>
          )}
          <OwnersForm
            chainId={safe.chainId}
            value={edited ?? ownership}
            faultAt={action.faultAt}
            onChange={(typed) => {
              action.clearError()
              setDraft({ from: ownership, typed })
            }}
          />
          <Failure error={action.formError} />
          <Button kind="primary" type="submit" busy={action.busy}>
            Review changes
          </Button>
        </Form>
      </Section>
      <Contracts
        safe={safe}
        noun="Module"
        current={state.modules}
        set={(target) => settingCall(address, 'enableModule', target)}
        remove={(target) => disableModuleCall(address, state.modules, target)}
      />
      <MoreModules state={state} />
      {isAtLeast(state.version, '1.3.0') && slot('Guard', state.guard, 'setGuard')}
      {isAtLeast(state.version, '1.1.1') &&
        slot('Fallback handler', state.fallbackHandler, 'setFallbackHandler')}
      <Section card title={`Safe ${state.version}`}>
        {upgrades.length === 0 && <p className="muted">This network has no upgrade for it.</p>}
        <div className="row">
          {upgrades.map(({ version, call }) => (
            <Button key={version} onClick={() => action.run(() => requestReview(safe, [call]))}>
              Upgrade to {version}
            </Button>
          ))}
        </div>
      </Section>
    </Page>
  )
}
