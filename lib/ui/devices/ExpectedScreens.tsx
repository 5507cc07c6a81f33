import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import type { Display, Screen } from '../../devices/device'
import { Disclosure } from '../kit/Disclosure'
import { Notice } from '../kit/Notice'

function Screens({ label, screens }: { label: string; screens: Screen[] }): ReactNode {
  return (
    <ol className="list screens" aria-label={label}>
      {screens.map((screen, index) => (
        <li key={index}>
          <span className="small muted">{screen.label}</span>
          <span className="mono">{(screen.value ?? '').split('\n').map(reveal).join('\n')}</span>
          {screen.note && <span className="small muted">{screen.note}</span>}
        </li>
      ))}
    </ol>
  )
}

export function ExpectedScreens({
  display: { screens, remark, otherwise },
}: {
  display: Display
}): ReactNode {
  const title = 'The device should show'
  return (
    <>
      <div className="stack tight">
        <h3>{title}</h3>
        <p className="small muted">
          Compare every character, in this order. Refuse on the device if anything differs.
        </p>
      </div>
      {remark && <Notice>{remark}</Notice>}
      <Screens label={title} screens={screens} />
      {otherwise && (
        <Disclosure summary={otherwise.when}>
          <Screens label={otherwise.when} screens={otherwise.screens} />
        </Disclosure>
      )}
    </>
  )
}
