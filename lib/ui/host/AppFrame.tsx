import { ExternalLink as OpenIcon } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import browser from 'webextension-polyfill'
import { messageOf } from '../../core/errors'
import { reveal } from '../../core/text'
import type { SavedApp } from '../../domain/apps'
import type { AddedSafe } from '../../domain/safes'
import { frameProbe } from '../../protocol/page'
import { Button } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Loading, Notice } from '../kit/Notice'
import { RehearsalOver } from '../recording/RehearsalOver'
import { Freshness } from '../safes/Freshness'
import { useCopiedId, useRow, useRows } from '../state/tables'
import { command, launch, perform } from '../state/worker'
import { listenToApp } from './appChannel'
import { type Contact, nextContact } from './contact'
import { createExchangeLog } from './exchangeLog'
import { FeaturesDialog } from './FeaturesDialog'
import { FrameNotice } from './FrameNotice'
import { Inspector } from './Inspector'

// Without allow-top-navigation, the app cannot take the host elsewhere.
const sandbox =
  'allow-scripts allow-same-origin allow-forms allow-popups allow-popups-to-escape-sandbox allow-downloads allow-modals'

type Framing = { tabId?: number; error?: string }

/** Each new `load` readies the tab again, since the app's last load may have left a service worker. */
function useFraming(url: string, safe: string, load: string): Framing {
  const [state, setState] = useState<Framing & { load?: string }>({})
  const [tab] = useState(() => browser.tabs.getCurrent().then(({ id = -1 }) => id))
  useEffect(() => {
    tab
      .then((tabId) => command('openApp', { tabId, url, safe }).then(() => setState({ tabId, load })))
      .catch((error) => setState({ error: messageOf(error), load }))
  }, [tab, url, safe, load])
  useEffect(() => () => void tab.then((tabId) => launch('closeApp', { tabId })), [tab, url, safe])
  return state.load === load ? state : {}
}

export function AppFrame({ app, safe }: { app: SavedApp; safe: AddedSafe }): ReactNode {
  const { origin } = new URL(app.id)
  const frame = useRef<HTMLIFrameElement>(null)
  const told = { ...safe, chainId: useCopiedId(safe.chainId) }
  const latestSafe = useRef(told)
  latestSafe.current = told
  const [log] = useState(createExchangeLog)
  const [panel, setPanel] = useState<'inspector' | 'features'>()
  const [shownOrigin, setShownOrigin] = useState<string | undefined>(origin)
  const [contact, setContact] = useState<Contact>('none')
  const [attempt, setAttempt] = useState(0)
  const allow = app.features.map((feature) => `${feature} ${origin}`).join('; ')
  const { tabId, error } = useFraming(app.id, safe.id, `${attempt} ${allow}`)
  const usesProvider = useRows('listeners').some(
    (listener) => listener.tabId === tabId && listener.origin === origin,
  )
  const isRecorded = useRow('recordings', origin) !== undefined

  useEffect(
    () =>
      listenToApp({
        origin,
        onExchange(exchange) {
          log.put(exchange)
          setContact((known) => nextContact(known, exchange))
        },
        frame: () => frame.current?.contentWindow,
        safe: () => latestSafe.current,
        onOrigin: setShownOrigin,
      }),
    [origin, log],
  )

  function retry(): void {
    setShownOrigin(origin)
    setAttempt(attempt + 1)
  }

  // Our relay in the frame echoes this, and the browser stamps the echo with the frame's real origin.
  function probe(): void {
    setShownOrigin(undefined)
    frame.current?.contentWindow?.postMessage(frameProbe, '*')
  }

  return (
    <div className="app-frame">
      <div className="bar wrap">
        <h1 className="break">{reveal(app.name)}</h1>
        <span className="mono grow" data-testid="origin">
          {shownOrigin ?? 'No page'}
        </span>
        {!isRecorded && (
          <Button kind="quiet" onClick={() => perform('startRecording', { origin, safe: safe.id })}>
            Record a flow
          </Button>
        )}
        <Button kind="quiet" onClick={() => setPanel('features')}>
          Permissions
        </Button>
        <Button
          kind="quiet"
          aria-pressed={panel === 'inspector'}
          onClick={() => setPanel(panel === 'inspector' ? undefined : 'inspector')}
        >
          Inspector
        </Button>
        <ExternalLink className="button quiet" href={app.id}>
          <OpenIcon aria-hidden /> Open in a tab
        </ExternalLink>
      </div>
      <Freshness safe={safe} />
      {shownOrigin && shownOrigin !== origin && (
        <Notice tone="bad">
          The frame has left {origin} for {shownOrigin}, which gets none of the app's access.
        </Notice>
      )}
      <RehearsalOver key={`load ${attempt}`} origin={origin} onReload={retry} />
      <FrameNotice
        key={attempt}
        app={app}
        error={error}
        isBlank={tabId !== undefined && !shownOrigin}
        contact={contact}
        usesProvider={usesProvider}
        onRetry={retry}
      />
      <div className="app-panes">
        {tabId === undefined ? (
          !error && (
            <div className="page">
              <Loading>Opening the app…</Loading>
            </div>
          )
        ) : (
          <iframe ref={frame} title={app.name} src={app.id} sandbox={sandbox} allow={allow} onLoad={probe} />
        )}
        {panel === 'inspector' && <Inspector log={log} safe={safe} />}
      </div>
      {panel === 'features' && <FeaturesDialog app={app} onClose={() => setPanel(undefined)} />}
    </div>
  )
}
