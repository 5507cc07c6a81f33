import { type ReactNode, useMemo } from 'react'
import { hashesOf, type Signable } from '../../safe/hashes'
import { CopyButton } from '../kit/Copy'
import { Fact, Facts } from '../kit/Facts'
import { Section } from '../kit/Layout'

/** Hardware wallets print these two in capitals. */
const asOnDevice = (hash: string): string => `0x${hash.slice(2).toUpperCase()}`

export function Hashes({ signable }: { signable: Signable }): ReactNode {
  const { domainHash, messageHash, hash } = useMemo(() => hashesOf(signable), [signable])
  const name = signable.payload.kind === 'transaction' ? 'safeTxHash' : 'safeMessageHash'
  return (
    <Section card title="Hashes" actions={<CopyButton iconOnly text={hash} label={`Copy ${name}`} />}>
      <Facts stacked>
        <Fact mono label="Domain hash">
          {asOnDevice(domainHash)}
        </Fact>
        <Fact mono label="Message hash">
          {asOnDevice(messageHash)}
        </Fact>
        <Fact mono label={name}>
          {hash}
        </Fact>
      </Facts>
      <p className="small muted">Computed here from the fields. Your hardware wallet should show the same.</p>
    </Section>
  )
}
