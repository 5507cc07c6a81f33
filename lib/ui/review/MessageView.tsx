import type { ReactNode } from 'react'
import { looksLikeAddress } from '../../core/addresses'
import { reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { readMessage, tokensInMessage } from '../../safe/decodeMessage'
import type { Message } from '../../safe/messages'
import { FullAddress } from '../addresses/FullAddress'
import { Code } from '../kit/Code'
import { Disclosure } from '../kit/Disclosure'
import { Fact, Facts } from '../kit/Facts'
import { Step } from './ActionView'
import { useVocabulary } from './useVocabulary'

const latestDate = 253_402_300_799n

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

export function MessageView({
  safe: { chainId, state },
  message,
}: {
  safe: AddedSafe
  message: Message
}): ReactNode {
  const meaning = readMessage(message, state.libraries)
  const words = useVocabulary(chainId, tokensInMessage(meaning))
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
  if (meaning.kind === 'safe-transaction')
    return (
      <>
        <Step chainId={chainId} words={words} action={meaning.action} />
        <Disclosure summary="All fields">{all}</Disclosure>
      </>
    )
  const deadline = meaning.kind === 'permit' ? meaning.deadline : undefined
  return (
    <>
      {deadline !== undefined && (
        <p>
          It can be used{' '}
          {deadline === 0n || deadline > latestDate
            ? 'for ever'
            : `until ${new Date(Number(deadline) * 1000).toUTCString()}`}
          .
        </p>
      )}
      {all}
    </>
  )
}
