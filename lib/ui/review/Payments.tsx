import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import type { PaymentTable } from '../../domain/review/review'
import type { Risk } from '../../safe/risks/risk'
import { FullAddress } from '../addresses/FullAddress'
import { Amount } from '../kit/Amount'
import { Button } from '../kit/Button'
import { AssetIcon } from '../kit/Icons'
import { Sentence } from '../kit/Sentence'
import { Table } from '../kit/Table'

const shownAtFirst = 50

type Props = { chainId: number; risks: Risk[] }

/** A warning about a recipient stands beside it too. */
function Recipient({ chainId, risks, to, name }: Props & PaymentTable['rows'][number]): ReactNode {
  const risk = risks.find(({ level, subject }) => level !== 'note' && subject?.includes(to))
  return (
    <>
      <FullAddress chainId={chainId} address={to} note={name} />
      {risk && (
        <p className={`small break ${risk.level === 'grave' ? 'bad' : 'warn'}`}>
          <Sentence>{risk.title}</Sentence>
        </p>
      )}
    </>
  )
}

/** The total is that of all the rows, also while some are not shown. */
export function Payments({
  table: { symbol, rows, total },
  ...props
}: Props & { table: PaymentTable }): ReactNode {
  const [most, setMost] = useState(shownAtFirst)
  const payments = count(rows.length, 'payment')
  return (
    <>
      <Table
        label={`${payments}, ${total.text} in all`}
        caption={
          <span className="row">
            <AssetIcon chainId={props.chainId} token={total.token} size={28} />
            <span className="grow stack tight">
              <strong className="break">
                {payments} of {symbol}
              </strong>
              {total.token && <span className="mono muted">{total.token}</span>}
            </span>
          </span>
        }
        rows={rows.slice(0, most)}
        columns={[
          { title: 'Call', kind: 'index', cell: ({ number }) => number },
          {
            title: 'To',
            cell: (row) => <Recipient {...props} {...row} />,
            footer: rows.length > most ? `Total of all ${payments}` : 'Total',
          },
          {
            title: 'Amount',
            kind: 'figure',
            cell: ({ amount }) => <Amount {...amount} />,
            footer: <Amount {...total} />,
          },
        ]}
      />
      {rows.length > most && <Button onClick={() => setMost(most * 4)}>Show more of the {payments}</Button>}
    </>
  )
}
