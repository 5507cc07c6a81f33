import { type ReactNode, useMemo } from 'react'
import { toJson } from '../../core/json'
import { reveal } from '../../core/text'
import { hashesOf, type Signable } from '../../safe/hashes'
import { CopyButton } from '../kit/Copy'
import { Code, Disclosure, Fact, Facts, Section } from '../kit/Layout'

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

export function RawFields({ signable: { payload } }: { signable: Signable }): ReactNode {
  return (
    <div className="card">
      <Disclosure summary="Raw fields">
        {payload.kind === 'message' ? (
          <Code>{reveal(toJson(payload.message, 2))}</Code>
        ) : (
          <Facts>
            {Object.entries(payload.transaction).map(([name, value]) => (
              <Fact key={name} mono label={name}>
                {name === 'data' ? <Code>{String(value)}</Code> : String(value)}
              </Fact>
            ))}
          </Facts>
        )}
      </Disclosure>
    </div>
  )
}
