import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { count, shortAddress } from '../../core/text'
import { assetAmount, describeAllowance, type Vocabulary } from '../../safe/describe'
import {
  type AssetChange,
  type Control,
  changedControls,
  controlNames,
  type Effects,
  type Simulation,
} from '../../safe/effects'
import { grantKey } from '../../safe/tokens'
import { FullAddress } from '../addresses/FullAddress'
import { Section } from '../kit/Layout'
import { Loading, Notice } from '../kit/Notice'

type Props = { chainId: number; words: Vocabulary }

const assetText = (words: Vocabulary, { amount, ...asset }: AssetChange): string =>
  amount < 0n ? `− ${assetAmount(words, asset, -amount)}` : `+ ${assetAmount(words, asset, amount)}`

function ControlChange({
  chainId,
  name,
  effects: { before, after },
}: {
  chainId: number
  name: keyof Control
  effects: Effects
}): ReactNode {
  if (name === 'threshold')
    return (
      <li>
        <strong>Threshold:</strong> {before.threshold} → {after.threshold || 'unreadable'}
      </li>
    )
  const [was, now] = [before, after].map((control) => [control[name] ?? []].flat()) as [Address[], Address[]]
  const side = (label: string, addresses: Address[], others: Address[]): ReactNode =>
    addresses
      .filter((address) => !others.includes(address))
      .map((address) => (
        <div key={address} className="row">
          {label} <FullAddress chainId={chainId} address={address} />
        </div>
      ))
  return (
    <li className="stack">
      <strong>Change of {controlNames[name]}</strong>
      {side('Out', was, now)}
      {side('In', now, was)}
    </li>
  )
}

function Changes({
  chainId,
  words: known,
  simulation,
}: Props & { simulation: Extract<Simulation, { outcome: 'succeeds' }> }): ReactNode {
  const { effects, queuedBefore, unknownBefore } = simulation
  const words = { ...known, tokens: { ...known.tokens, ...effects.tokens } }
  const controls = changedControls(effects)
  return (
    <>
      <ul className="stack">
        {effects.assets.map((change) => (
          <li key={`${change.token} ${change.id}`} className="row spread">
            <strong className={`break ${change.amount > 0n ? 'good' : ''}`}>
              {assetText(words, change)}
            </strong>
            {change.token && (
              <span className="mono muted" title={change.token}>
                {shortAddress(change.token)}
              </span>
            )}
          </li>
        ))}
        {effects.grants.map(({ grant, amount }) => (
          <li key={grantKey(grant)} className="break">
            {describeAllowance(words, grant, amount)}
          </li>
        ))}
        {controls.map((name) => (
          <ControlChange key={name} chainId={chainId} name={name} effects={effects} />
        ))}
        {effects.assets.length + effects.grants.length + controls.length === 0 && (
          <li className="muted">It runs, and changes none of the Safe's assets, allowances or settings.</li>
        )}
      </ul>
      {effects.isPartial && (
        <Notice tone="warn">Not every token or module could be checked, so this list is incomplete.</Notice>
      )}
      {queuedBefore > 0 && (
        <p className="small muted">
          Simulated after the {count(queuedBefore, 'queued transaction')} before it.
        </p>
      )}
      {unknownBefore > 0 && (
        <Notice tone="warn">
          Left out: {count(unknownBefore, 'earlier nonce')} whose transaction is not known.
        </Notice>
      )}
    </>
  )
}

export function EffectsView({
  simulation,
  ...props
}: Props & { simulation: Simulation | undefined }): ReactNode {
  return (
    <Section card title="What will happen">
      {!simulation && <Loading>Simulating on your node…</Loading>}
      {simulation?.outcome === 'succeeds' && <Changes {...props} simulation={simulation} />}
      {simulation?.outcome === 'fails' && (
        <Notice tone="bad">This transaction would fail: {simulation.reason}.</Notice>
      )}
      {simulation?.outcome === 'runs' && (
        <Notice tone="warn">
          Not simulated. This node can tell only that it would not fail. What it does to assets, allowances
          and settings is unknown.
        </Notice>
      )}
      {simulation?.outcome === 'unknown' && (
        <Notice tone="warn">Not simulated. {simulation.reason} What it would do is unknown.</Notice>
      )}
    </Section>
  )
}
