import type { ReactNode } from 'react'
import type { Asker } from '../../domain/requests'

export function AskerName({ asker }: { asker: Asker }): ReactNode {
  return (
    <>
      <strong className="break">{asker.origin}</strong>
      {asker.via === 'app' && ' (Safe App)'}
      {asker.within && <span className="break">, in a frame of {asker.within}</span>}
    </>
  )
}
