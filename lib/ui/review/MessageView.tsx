import type { ReactNode } from 'react'
import { looksLikeAddress } from '../../core/addresses'
import { reveal } from '../../core/text'
import type { Message } from '../../safe/messages'
import { FullAddress } from '../addresses/FullAddress'
import { Code } from '../kit/Code'
import { Disclosure } from '../kit/Disclosure'
import { Fact, Facts } from '../kit/Facts'

function Value({ chainId, value }: { chainId: number; value: unknown }): ReactNode {
  if (typeof value === 'string' && looksLikeAddress(value))
    return <FullAddress chainId={chainId} address={value as `0x${string}`} />
  if (typeof value !== 'object' || value === null) return reveal(String(value))
  return (
    <div className="step">
      <Facts stacked>
        {Object.entries(value).map(([name, inner]) => (
          <Fact key={name} label={reveal(name)}>
            <Value chainId={chainId} value={inner} />
          </Fact>
        ))}
      </Facts>
    </div>
  )
}

/** The message itself. `isRead` folds its fields away, since they stand above in words. */
export function MessageView({
  chainId,
  message,
  isRead,
}: {
  chainId: number
  message: Message
  isRead: boolean
}): ReactNode {
  if (message.kind === 'text') return <Code>{reveal(message.text)}</Code>
  if (message.kind === 'bytes') return <Code>{message.data}</Code>
  const { domain, primaryType, message: fields } = message.typedData
  const all = (
    <>
      <h2 className="break">{reveal(primaryType)}</h2>
      <Value chainId={chainId} value={fields} />
      <h2>For</h2>
      <Value chainId={chainId} value={domain} />
    </>
  )
  return isRead ? <Disclosure summary="All fields">{all}</Disclosure> : all
}
