import type { ReactNode } from 'react'
import { formatAmount } from '../../core/amounts'
import { briefAddress, count, reveal } from '../../core/text'
import { isUnlisted } from '../../domain/books/ledger'
import type { AssetLine, Statement } from '../../domain/books/statement'
import { decimalsOf, nameOfAsset, signedAmountOf } from '../../domain/books/words'
import { assetKey } from '../../safe/flows'
import { Disclosure } from '../kit/Disclosure'
import { AssetIcon } from '../kit/Icons'
import { Section } from '../kit/Layout'
import { Notice, Tag } from '../kit/Notice'

const timeFormat = new Intl.DateTimeFormat('en-US', {
  dateStyle: 'medium',
  timeStyle: 'short',
  timeZone: 'UTC',
})
const mostLines = 8
const mostNamed = 4

function Line({
  statement: { chainId, currency },
  line,
}: {
  statement: Statement
  line: AssetLine
}): ReactNode {
  const { token, isListed, opening, incoming, outgoing, unexplained, closing } = line
  const decimals = decimalsOf(currency, line)
  const figures = [
    ['Opening', opening],
    ['In', incoming],
    ['Out', outgoing],
    ['Closing', closing],
    ...(unexplained === 0n ? [] : [['Unexplained', unexplained] as const]),
  ] as const
  return (
    <li className="stack tight statement-line">
      <span className="row wrap">
        <AssetIcon chainId={chainId} token={token} size={20} />
        <strong className="break">{nameOfAsset(currency, line)}</strong>
        {token && !isListed && <span className="small muted mono">{briefAddress(token)}</span>}
        {isUnlisted(line) && <Tag>Unlisted token</Tag>}
        {decimals === undefined && <Tag>Raw units</Tag>}
        {!line.isChecked && <Tag tone="warn">Not checked</Tag>}
      </span>
      <dl>
        {figures.map(([label, amount]) => (
          <div key={label} className={label === 'Unexplained' ? 'warn' : undefined}>
            <dt className="small muted">{label}</dt>
            <dd>{formatAmount(amount, decimals ?? 0)}</dd>
          </div>
        ))}
      </dl>
    </li>
  )
}

/** One Safe's balances, under whatever keeps them from agreeing with the chain. */
export function StatementView({ statement }: { statement: Statement }): ReactNode {
  const { name, network, currency, lines, gaps, openedAt, closedAt } = statement
  const off = lines.filter(({ unexplained }) => unexplained !== 0n)
  const list = (some: AssetLine[]): ReactNode => (
    <ul className="stack">
      {some.map((line) => (
        <Line key={assetKey(line)} statement={statement} line={line} />
      ))}
    </ul>
  )
  return (
    <Section title={`${reveal(name)} on ${reveal(network)}`}>
      <p className="muted">
        {openedAt === undefined ? 'From the beginning' : `From ${timeFormat.format(openedAt)}`} to{' '}
        {timeFormat.format(closedAt)}, UTC
      </p>
      {off.length > 0 && (
        <Notice tone="warn">
          No transfer explains{' '}
          {off
            .slice(0, mostNamed)
            .map(
              (line) =>
                signedAmountOf(currency, line, line.unexplained) +
                (isUnlisted(line) ? ` (the unlisted token ${briefAddress(line.token ?? '')})` : ''),
            )
            .join(', ')}
          {off.length > mostNamed && `, and ${off.length - mostNamed} more`}. A token that rebases or forges
          its transfers does this, and so does a gap in the source. Each has a row of its own in the file.
        </Notice>
      )}
      {gaps.map((gap) => (
        <Notice key={gap} tone="warn">
          {gap}
        </Notice>
      ))}
      {off.length === 0 && lines.every(({ isChecked }) => isChecked) && (
        <Notice tone="good">The movements agree with the node's balances.</Notice>
      )}
      {list(lines.slice(0, mostLines))}
      {lines.length > mostLines && (
        <Disclosure summary={count(lines.length - mostLines, 'more asset')}>
          {list(lines.slice(mostLines))}
        </Disclosure>
      )}
    </Section>
  )
}
