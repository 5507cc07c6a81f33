import './welcome.css'
import { Check, X } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { briefAddress, count, reveal } from '../../core/text'
import { showDialog } from '../connect/showDialog'
import { Button, IconButton } from '../kit/Button'
import { Notice } from '../kit/Notice'
import { routes } from '../shell/routes'
import { useCurrentSafe, useSafes } from '../state/tables'
import { useNextSteps } from './useNextSteps'

type StepProps = { number: number; title: string; isDone: boolean; action?: ReactNode; children: ReactNode }

function Step({ number, title, isDone, action, children }: StepProps): ReactNode {
  return (
    <li className={`next-step ${isDone ? 'done' : ''}`}>
      <span className="next-step-mark" aria-hidden>
        {isDone ? <Check /> : number}
      </span>
      <div className="stack">
        <div className="stack tight">
          <h3>
            {title}
            <span className="unseen">{isDone ? ': done' : ': to do'}</span>
          </h3>
          <div className="small muted break">{children}</div>
        </div>
        {action}
      </div>
    </li>
  )
}

/** Leads from the first Safe to an owner's wallet and a first dapp. */
export function NextSteps(): ReactNode {
  const { isShown, accounts, owner, hasUsedDapp, dismiss } = useNextSteps()
  const safes = useSafes()
  const safe = useCurrentSafe()
  const id = useId()
  if (!isShown || !safe) return null
  const [account] = accounts
  return (
    <section className="card stack next-steps" aria-labelledby={id}>
      <div className="row">
        <h2 id={id}>Next steps</h2>
        <span className="grow small muted" role="status">
          {[safe, owner, hasUsedDapp].filter(Boolean).length} of 3 done
        </span>
        <IconButton label="Dismiss next steps" onClick={dismiss}>
          <X />
        </IconButton>
      </div>
      <ol>
        <Step number={1} title="Add a Safe" isDone>
          {safes.length === 1 ? `${reveal(safe.name)} is` : `${count(safes.length, 'Safe')} are`} in Shards.
        </Step>
        <Step
          number={2}
          title="Connect an owner's wallet"
          isDone={owner !== undefined}
          action={
            <Button kind={owner ? undefined : 'primary'} onClick={() => showDialog({ name: 'connect' })}>
              {owner ? 'Add another wallet' : 'Choose a wallet'}
            </Button>
          }
        >
          {owner ? (
            `${briefAddress(owner)} can sign.`
          ) : account ? (
            <Notice tone="warn">
              {accounts.length === 1
                ? `The connected account, ${briefAddress(account)}, owns none of your Safes.`
                : 'The connected accounts own none of your Safes.'}{' '}
              Switch to an owner's account in your wallet, or connect another.
            </Notice>
          ) : (
            'Shards holds no key. You sign with the wallet that you already have.'
          )}
        </Step>
        <Step
          number={3}
          title="Use your Safe in a dapp"
          isDone={hasUsedDapp}
          action={
            <a className={`button ${owner ? 'primary' : ''}`} href={`#${routes.safe(safe, 'apps')}`}>
              Open a Safe App
            </a>
          }
        >
          {hasUsedDapp
            ? 'Whatever a dapp asks for comes to you for review.'
            : 'Open the dapp, press its Connect button and choose Shards. Or run a Safe App right here.'}
        </Step>
      </ol>
    </section>
  )
}
