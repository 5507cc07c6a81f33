import { type ReactNode, useState } from 'react'
import { reveal } from '../../core/text'
import type { Request } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { FullAddress } from '../addresses/FullAddress'
import { Button } from '../kit/Button'
import { Fact, Facts } from '../kit/Facts'
import { Failure, Notice } from '../kit/Notice'
import { useArmed } from '../kit/useArmed'
import { AskerName } from '../review/AskerName'
import { SafeChoice } from '../safes/SafeChoice'
import { go, routes } from '../shell/routes'
import { useChain, useCurrentSafe, useRow, useSafes } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

type Props = { request: Request; reject: ReactNode }

function Question({
  request,
  reject,
  title,
  verb,
  safe,
  disabled,
  children,
}: Props & {
  title: string
  verb: string
  safe?: string
  disabled?: boolean
  children: ReactNode
}): ReactNode {
  const action = useAction()
  const isArmed = useArmed(request.id)
  return (
    <div className="sheet">
      <h1>{title}</h1>
      <p className="card">
        <AskerName asker={request.asker} />
      </p>
      {children}
      <footer className="stack">
        <Failure error={action.error} />
        <div className="row">
          {reject}
          <Button
            kind="primary"
            grow
            busy={action.busy}
            disabled={disabled || !isArmed}
            onClick={() => action.run(() => command('approveRequest', { id: request.id, safe }))}
          >
            {verb}
          </Button>
        </div>
      </footer>
    </div>
  )
}

function PickSafe({
  safes,
  note,
  none,
  ...question
}: Props & { safes: AddedSafe[]; title: string; verb: string; note: string; none: string }): ReactNode {
  const site = useRow('sites', question.request.asker.origin)
  const current = useCurrentSafe()
  const [picked, setPicked] = useState<string>()
  const onSitesChain = [current, ...safes].find((safe) => safe && safe.chainId === site?.chainId)
  const safe = [picked, site?.safe, onSitesChain?.id, current?.id, safes[0]?.id].find((id) =>
    safes.some((each) => each.id === id),
  )
  return (
    <Question {...question} safe={safe} disabled={!safe}>
      {safes.length === 0 ? (
        <>
          <Notice tone="warn">{none}</Notice>
          <Button onClick={() => go(routes.addSafe)}>Add a Safe</Button>
        </>
      ) : (
        <fieldset className="list" aria-label="Safe">
          {safes.map((each) => (
            <SafeChoice
              key={each.id}
              safe={each}
              type="radio"
              name="safe"
              checked={each.id === safe}
              onChange={() => setPicked(each.id)}
            />
          ))}
        </fieldset>
      )}
      <p className="muted">{note}</p>
    </Question>
  )
}

/** The requests that need a yes, but no signature. */
export function Consent(props: Props): ReactNode {
  const { ask } = props.request
  const safes = useSafes()
  const chain = useChain('chainId' in ask ? ask.chainId : 1)
  switch (ask.kind) {
    case 'connect':
      return (
        <PickSafe
          {...props}
          safes={safes}
          title="Connect this site?"
          verb="Connect"
          none="Shards has no Safe yet."
          note="The site will see this Safe's address and can suggest transactions. Nothing moves without the owners' signatures."
        />
      )
    case 'switch-chain':
      return (
        <PickSafe
          {...props}
          safes={safes.filter(({ chainId }) => chainId === chain.id)}
          title={`Switch to ${chain.name}?`}
          verb="Switch"
          none={`Shards has no Safe on ${chain.name}.`}
          note={`The connected Safe is not on ${chain.name} with the same owners, so the site will see the one that you pick.`}
        />
      )
    case 'add-chain':
      return (
        <Question {...props} title={`Add the network ${reveal(ask.chain.name)}?`} verb="Add network">
          <div className="card">
            <Facts>
              <Fact label="Chain id">{ask.chain.id}</Fact>
              <Fact label="Currency">
                {reveal(ask.chain.currency.symbol)}, {ask.chain.currency.decimals} decimals
              </Fact>
              <Fact mono label="Node">
                {reveal(ask.chain.rpcUrls.join(' '))}
              </Fact>
              {ask.chain.explorerUrl && (
                <Fact mono label="Explorer">
                  {reveal(ask.chain.explorerUrl)}
                </Fact>
              )}
            </Facts>
          </div>
          <Notice tone="warn">
            Shards will believe what this node says about balances, owners and simulations on this network.
          </Notice>
        </Question>
      )
    case 'watch-asset':
      return (
        <Question {...props} title={`Show ${reveal(ask.token.symbol)} among your assets?`} verb="Add token">
          <div className="card">
            <FullAddress
              chainId={ask.chainId}
              address={ask.token.address}
              note={`${chain.name} · ${ask.token.decimals} decimals`}
            />
          </div>
          <Notice tone="warn">Anyone can make a token with any symbol. Check its address.</Notice>
        </Question>
      )
    default:
      return (
        <Question {...props} title="Share your address book?" verb="Allow">
          <p className="muted">
            It will be able to read the names and addresses that you have saved for this network. You can take
            this back in the options.
          </p>
        </Question>
      )
  }
}
