import { ExternalLink as OpenIcon, X } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import browser from 'webextension-polyfill'
import { second } from '../../core/constants'
import { messageOf } from '../../core/errors'
import { reveal } from '../../core/text'
import type { SavedApp } from '../../domain/apps'
import type { AddedSafe } from '../../domain/safes'
import { frameProbe } from '../../protocol/page'
import { Button, IconButton } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Loading, Notice } from '../kit/Notice'
import { Freshness } from '../safes/Freshness'
import { useCopiedId, useRow, useRows } from '../state/tables'
import { command, launch, perform } from '../state/worker'
import { type Exchange, listenToApp } from './appChannel'
import { FeaturesDialog } from './FeaturesDialog'
import { Inspector } from './Inspector'

const patience = 5 * second

// Without allow-top-navigation, the app cannot take the host elsewhere.
const sandbox =
  'allow-scripts allow-same-origin allow-forms allow-popups allow-popups-to-escape-sandbox allow-downloads allow-modals'

function useFraming(url: string, safe: string): { tabId?: number; error?: string } {
  const [state, setState] = useState<{ tabId?: number; error?: string }>({})
  useEffect(() => {
    const tab = browser.tabs.getCurrent().then(({ id = -1 }) => id)
    tab
      .then((tabId) => command('openApp', { tabId, url, safe }).then(() => setState({ tabId })))
      .catch((error) => setState({ error: messageOf(error) }))
    return () => void tab.then((tabId) => launch('closeApp', { tabId }))
  }, [url, safe])
  return state
}

export function AppFrame({ app, safe }: { app: SavedApp; safe: AddedSafe }): ReactNode {
  const { origin } = new URL(app.id)
  const frame = useRef<HTMLIFrameElement>(null)
  const told = { ...safe, chainId: useCopiedId(safe.chainId) }
  const latestSafe = useRef(told)
  latestSafe.current = told
  const [log] = useState<Exchange[]>([])
  const [panel, setPanel] = useState<'inspector' | 'features'>()
  const [shownOrigin, setShownOrigin] = useState<string | undefined>(origin)
  const [quiet, setQuiet] = useState<'not yet' | 'long' | 'dismissed'>('not yet')
  const { tabId, error } = useFraming(app.id, safe.id)
  const usesProvider = useRows('listeners').some(
    (listener) => listener.tabId === tabId && listener.origin === origin,
  )
  const isRecorded = useRow('safes', useRow('recordings', origin)?.safe) !== undefined
  const allow = app.features.map((feature) => `${feature} ${origin}`).join('; ')

  useEffect(
    () =>
      listenToApp({
        origin,
        log,
        frame: () => frame.current?.contentWindow,
        safe: () => latestSafe.current,
        onOrigin: setShownOrigin,
      }),
    [origin, log],
  )
  useEffect(() => {
    const timer = setTimeout(() => setQuiet('long'), patience)
    return () => clearTimeout(timer)
  }, [])

  // Our relay in the frame echoes this, and the browser stamps the echo with the frame's real origin.
  function probe(): void {
    setShownOrigin(undefined)
    frame.current?.contentWindow?.postMessage(frameProbe, '*')
  }

  const isSilent = quiet === 'long' && !usesProvider && !log.some(({ method }) => method)
  const trouble = error
    ? `This app did not load. ${error}`
    : isSilent &&
      (shownOrigin
        ? 'This app has not spoken to Shards. Many apps accept only Safe{Wallet} as their host, and work in a tab of their own.'
        : 'This app did not load.')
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
      {trouble && (
        <Notice tone="warn">
          <div className="row spread">
            {trouble}
            {!error && (
              <IconButton label="Dismiss" onClick={() => setQuiet('dismissed')}>
                <X />
              </IconButton>
            )}
          </div>
        </Notice>
      )}
      <div className="app-panes">
        {tabId === undefined ? (
          !error && (
            <div className="page">
              <Loading>Opening the app…</Loading>
            </div>
          )
        ) : (
          <iframe
            key={allow}
            ref={frame}
            title={app.name}
            src={app.id}
            sandbox={sandbox}
            allow={allow}
            onLoad={probe}
          />
        )}
        {panel === 'inspector' && <Inspector log={log} />}
      </div>
      {panel === 'features' && <FeaturesDialog app={app} onClose={() => setPanel(undefined)} />}
    </div>
  )
}
