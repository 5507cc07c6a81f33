import { Alerts } from './Alerts'
import '../kit/tokens.css'
import '../kit/base.css'
import '../kit/controls.css'
import '../kit/figures.css'
import './shell.css'
import { type ReactNode, useLayoutEffect } from 'react'
import { createRoot } from 'react-dom/client'
import { WalletLayer } from '../connect/WalletLayer'
import { keepFocus } from '../kit/keepFocus'
import { Failure, Loading } from '../kit/Notice'
import { connectToWorker, useMirror } from '../state/worker'
import { Boundary } from './Boundary'

function Root({ children }: { children: ReactNode }): ReactNode {
  const isReady = useMirror(({ snapshot }) => snapshot !== undefined)
  const broken = useMirror((mirror) => mirror.broken)
  const theme = useMirror(({ snapshot }) => snapshot?.settings.settings?.theme)
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme ?? 'system'
  }, [theme])
  if (broken)
    return (
      <main className="page">
        <Failure error={broken} />
      </main>
    )
  if (!isReady)
    return (
      <main className="page starting">
        <Loading>Starting…</Loading>
      </main>
    )
  return (
    <WalletLayer>
      {children}
      <Alerts />
    </WalletLayer>
  )
}

/** Most starts are over before anyone could read "Starting…", and drawing that would only slow them. */
const patience = 400

/** Every page starts here, and so has the worker's state and the wallet dialogs. */
export function mount(page: ReactNode): void {
  const root = createRoot(document.getElementById('root') as HTMLElement)
  const timer = setTimeout(draw, patience)
  const unsubscribe = useMirror.subscribe(draw)

  function draw(): void {
    clearTimeout(timer)
    unsubscribe()
    root.render(
      <Boundary>
        <Root>{page}</Root>
      </Boundary>,
    )
  }

  connectToWorker()
  keepFocus()
}
