import { X } from 'lucide-react'
import { type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from 'react'
import { create } from 'zustand'
import { minute } from '../../core/constants'
import { isKind, messageOf } from '../../core/errors'
import { Button, IconButton } from './Button'

type Offer = { id: number; text: string; undo(): unknown; opener: Element | null }

/** Counted only while neither the pointer nor the focus is on the offer. */
const lifetime = minute
const mostOffers = 20

let lastId = 0

/** The latest is last. It alone is shown, and undoing it brings up the one before. */
const useOffers = create<{ offers: Offer[] }>(() => ({ offers: [] }))

export const useUndoOffer = (): Offer | undefined => useOffers(({ offers }) => offers.at(-1))

/** Says what was just removed, with a button that runs `undo`. What that throws is shown in its place. */
export function offerUndo(text: string, undo: () => unknown): void {
  const offer = { id: ++lastId, text, undo, opener: document.activeElement }
  useOffers.setState(({ offers }) => ({ offers: [...offers, offer].slice(-mostOffers) }))
}

const withdrawAll = (): void => useOffers.setState({ offers: [] })

const withdraw = (offer: Offer): void =>
  useOffers.setState(({ offers }) => ({ offers: offers.filter((each) => each !== offer) }))

/** The button that removed something has mostly gone with it, and the page's content then stands in. */
function giveFocusBack({ opener }: Offer): void {
  if (opener instanceof HTMLElement && opener !== document.body) opener.focus()
  if (opener !== document.body && document.activeElement === opener) return
  const main = document.querySelector('main')
  main?.setAttribute('tabindex', '-1')
  main?.focus({ preventScroll: true })
}

export function UndoOffer({ offer }: { offer: Offer }): ReactNode {
  const textId = useId()
  const button = useRef<HTMLButtonElement>(null)
  const isUndoing = useRef(false)
  const [failure, setFailure] = useState<{ message: string; isFinal: boolean }>()
  const error = failure?.message
  const [isFocused, setFocused] = useState(false)
  const [isHovered, setHovered] = useState(false)
  useLayoutEffect(() => button.current?.focus(), [error])
  useEffect(() => {
    if (isFocused || isHovered) return undefined
    const timer = setTimeout(withdrawAll, lifetime)
    return () => clearTimeout(timer)
  }, [isFocused, isHovered])

  function close(end: (offer: Offer) => void): void {
    giveFocusBack(offer)
    end(offer)
  }

  async function undo(): Promise<void> {
    // The button stays enabled meanwhile, since a disabled one would drop the focus.
    if (isUndoing.current) return
    isUndoing.current = true
    try {
      await offer.undo()
      close(withdraw)
    } catch (refusal) {
      setFailure({ message: messageOf(refusal), isFinal: isKind(refusal, 'not-possible', 'over-limit') })
      isUndoing.current = false
    }
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these only follow the buttons inside it
    <div
      className="card row undo"
      onFocus={() => setFocused(true)}
      onBlur={() => setFocused(false)}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
      onKeyDown={({ key }) => key === 'Escape' && close(withdrawAll)}
    >
      <p
        key={error}
        id={textId}
        className={`grow break ${error ? 'bad' : ''}`}
        role={error ? 'alert' : 'status'}
      >
        {error ? `It was not undone. ${error}` : offer.text}
      </p>
      {!failure?.isFinal && (
        <Button ref={button} aria-describedby={textId} onClick={undo}>
          Undo
        </Button>
      )}
      <IconButton
        ref={failure?.isFinal ? button : undefined}
        label="Dismiss"
        onClick={() => close(error ? withdraw : withdrawAll)}
      >
        <X />
      </IconButton>
    </div>
  )
}
