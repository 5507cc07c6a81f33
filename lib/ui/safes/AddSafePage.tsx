import '../welcome/welcome.css'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { OwnedSafes } from '../home/OwnedSafes'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'
import { Page } from '../kit/Layout'
import { Logo } from '../kit/Logo'
import { Loading } from '../kit/Notice'
import { optionsUrl, routes } from '../shell/routes'
import { useSafes } from '../state/tables'
import { OtherWays } from '../welcome/OtherWays'
import { useAddRoute } from '../welcome/useAddRoute'
import { useSafeSearch } from '../welcome/useSafeSearch'
import { SearchResults } from './SearchResults'

export function AddSafePage({ initial = '' }: { initial?: string }): ReactNode {
  // As of its opening, so that nothing moves when the first Safe is added.
  const [isFirst] = useState(useSafes().length === 0)
  const [text, setText] = useState(initial)
  const search = useSafeSearch()
  const find = useAddRoute('search', (wanted: string) => {
    setText(wanted)
    search.find(wanted)
  })
  const hasFound = search.lookups.some(({ found }) => found === 'safe')
  const form = useRef<HTMLDivElement>(null)
  // The welcome would keep a second network's Safe out of view.
  useEffect(() => void (isFirst && hasFound && form.current?.scrollIntoView()), [hasFound])
  return (
    <div className={isFirst ? 'welcome' : undefined}>
      {isFirst && <Logo size={52} />}
      <Page title={isFirst ? 'Welcome to Shards' : 'Add a Safe'} narrow>
        {isFirst && (
          <p className="welcome-lead muted">
            Use your Safe in any dapp, and see what you really sign. Shards holds no key: you sign with the
            wallet that you already have.
          </p>
        )}
        <div className="card safe-search" ref={form}>
          <Form onSubmit={() => find(text)}>
            {isFirst && <h2>Add your Safe</h2>}
            <div className="field-and-button">
              <Field
                label="Safe address or link"
                placeholder="0x…, eth:0x… or a Safe{Wallet} link"
                hint="Shards looks for it on all your networks at once."
                autoFocus
                value={text}
                error={search.error}
                onChange={setText}
              />
              <Button kind={hasFound ? undefined : 'primary'} type="submit">
                Find Safe
              </Button>
            </div>
          </Form>
        </div>
        <SearchResults lookups={search.lookups} isComplete={!search.busy} />
        {search.busy && <Loading>Looking on each network…</Loading>}
        <OwnedSafes />
        <OtherWays />
        <p className="welcome-foot muted">
          Is your Safe on another network? <a href={optionsUrl('/networks')}>Add that network</a>
          <br />
          Were you sent something to sign? <a href="#/open">Open a co-owner's proposal</a>
          <br />
          Are you joining a Safe? <a href={`#${routes.proveKey}`}>Prove your key</a>
        </p>
      </Page>
    </div>
  )
}
