import { type ReactNode, useState } from 'react'
import { type Address, zeroAddress } from 'viem'
import { parseAddress } from '../../core/addresses'
import { invalid } from '../../core/errors'
import type { AddedSafe } from '../../domain/safes'
import { upgradesFor } from '../../safe/creation'
import { disableModuleCall, planOwnership, settingCall } from '../../safe/settings'
import type { Call } from '../../safe/transactions'
import { isAtLeast } from '../../safe/versions'
import { ContractAddress } from '../details/Details'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'
import { Page, Section } from '../kit/Layout'
import { Failure } from '../kit/Notice'
import { Freshness } from '../safes/Freshness'
import { MoreModules } from '../safes/MoreModules'
import { requestReview } from '../state/requestReview'
import { useAction } from '../state/useAction'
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
      <Form
        className="row top"
        onSubmit={() => action.run(() => requestReview(safe, [set(parseAddress(text))]))}
      >
        <div className="grow">
          <Field
            label={`New ${noun.toLowerCase()}`}
            hideLabel
            placeholder={`Address of a new ${noun.toLowerCase()}`}
            value={text}
            error={action.error}
            onChange={setText}
          />
        </div>
        <Button type="submit" disabled={!text.trim()}>
          Review
        </Button>
      </Form>
    </Section>
  )
}

export function SafeSettings({ safe }: { safe: AddedSafe }): ReactNode {
  const { state, safe: address } = safe
  const [edited, setEdited] = useState<TypedOwnership>()
  const action = useAction()
  const upgrades = upgradesFor(state)

  async function reviewOwners(): Promise<void> {
    const calls = planOwnership(address, state, await resolveOwnership(safe.chainId, edited ?? state))
    if (calls.length === 0) throw invalid('These are the owners and threshold that the Safe already has.')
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
          <OwnersForm chainId={safe.chainId} value={edited ?? state} onChange={setEdited} />
          <Failure error={action.error} />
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
