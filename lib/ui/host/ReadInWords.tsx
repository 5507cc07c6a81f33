import type { ReactNode } from 'react'
import { asRecord, asText } from '../../core/json'
import { address, hex } from '../../core/schemas'
import { reveal, shorten } from '../../core/text'
import { useAnswer } from '../state/useAnswer'

/** The function and arguments of an `eth_call` or an estimate. `params` are the node's, or those of an `rpcCall`. */
export function ReadInWords({ chainId, params }: { chainId: number; params: unknown }): ReactNode {
  const given = asRecord([asRecord(params).params ?? params].flat()[0])
  const to = address.safeParse(given.to).data
  const data = hex.safeParse(given.data ?? given.input).data
  const { data: decoded } = useAnswer('explainRead', to && data && { chainId, to, data })
  if (decoded === null && data && data !== '0x')
    return <p className="muted">Shards knows no ABI with the function {data.slice(0, 10)}.</p>
  if (!decoded) return null
  const values = decoded.parameters.map(
    ({ name, value }) => `${name && `${name}: `}${shorten(asText(value), 200)}`,
  )
  return <p className="mono">{reveal(`${decoded.method}(${values.join(', ')})`)}</p>
}
