import type { ReactNode } from 'react'
import { toJson } from '../../core/json'
import { reveal } from '../../core/text'
import type { Signable } from '../../safe/hashes'
import { Code } from '../kit/Code'
import { Disclosure } from '../kit/Disclosure'
import { Fact, Facts } from '../kit/Facts'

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
