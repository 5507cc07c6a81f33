import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import { memoLabel, type PaymentTable } from '../../domain/review/review'
import type { Risk } from '../../safe/risks/risk'
import { Amount } from '../kit/Amount'
import { Button } from '../kit/Button'
import { AssetIcon } from '../kit/Icons'
import { Identicon } from '../kit/Identicon'
import { Sentence } from '../kit/Sentence'
import { Table } from '../kit/Table'

const shownAtFirst = 50

type Props = { chainId: number; risks: Risk[] }

type Row = PaymentTable['rows'][number]

function Recipient({ to, name }: Row): ReactNode {
  return (
    <span className="row">
      <Identicon address={to} size={18} />
      {name ? <strong className="break">{name}</strong> : <span className="muted">No name</span>}
    </span>
  )
}

/** The address in full, its memo, and any warning about it. */
function Detail({ risks, to, amount, memo }: Pick<Props, 'risks'> & Row): ReactNode {
  const risk = risks.find(({ level, subject }) => level !== 'note' && subject?.includes(to))
  return (
    <>
      <p className="row spread wrap">
        <span className="mono">{to}</span>
        <span className="small muted wide-only">{amount.worth}</span>
      </p>
      {memo && (
        <p className="small break">
          <span className="muted">{memoLabel}:</span> <bdi>{memo}</bdi>
        </p>
      )}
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
        detail={(row) => <Detail risks={props.risks} {...row} />}
        columns={[
          { title: 'No.', kind: 'index', cell: ({ number }) => number },
          {
            title: 'To',
            cell: (row) => <Recipient {...row} />,
            footer: rows.length > most ? `Total of all ${payments}` : 'Total',
          },
          {
            title: 'Amount',
            kind: 'figure',
            cell: ({ amount }) => <Amount text={amount.text} />,
            footer: <Amount {...total} />,
          },
        ]}
      />
      {rows.length > most && <Button onClick={() => setMost(most * 4)}>Show more of the {payments}</Button>}
    </>
  )
}
