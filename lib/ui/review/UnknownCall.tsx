import type { ReactNode } from 'react'
import { size } from 'viem'
import { count, reveal } from '../../core/text'
import type { Call } from '../../safe/transactions'
import { Code } from '../kit/Code'
import { Disclosure } from '../kit/Disclosure'
import { Fact, Facts } from '../kit/Facts'
import { Loading, Tag } from '../kit/Notice'
import { useAnswer } from '../state/useAnswer'

export function UnknownCall({ chainId, call }: { chainId: number; call: Call }): ReactNode {
  const { data: decoded, isLoading } = useAnswer(
    'decodeForeign',
    call.operation === 0 ? { chainId, call } : undefined,
  )
  if (isLoading) return <Loading>Looking for the function…</Loading>
  if (!decoded)
    return (
      <>
        <p className="row wrap">
          <Tag tone="warn">Unknown function</Tag>
          <span className="mono">
            {call.data.slice(0, 10)} · {count(size(call.data), 'byte')}
          </span>
        </p>
        <Disclosure summary="Call data">
          <Code>{call.data}</Code>
        </Disclosure>
      </>
    )
  return (
    <>
      <Facts stacked>
        <Fact mono label="Function">
          {reveal(decoded.name)}
        </Fact>
        {decoded.args.map(([name, value]) => (
          <Fact key={name} mono label={reveal(name)}>
            {reveal(value)}
          </Fact>
        ))}
      </Facts>
      <p className="small muted">
        The names come from {decoded.source}. The values encode back to the same bytes.
      </p>
    </>
  )
}
