import { asRecord, asText as textOf, toJson } from '../../lib/core/json'
import { isDefined } from '../../lib/core/lists'
import type { Forecast, Review, ShownCall, ShownField } from '../../lib/domain/review/review'
import type { Examined } from '../../lib/formats/inspect'
import type { Risk } from '../../lib/safe/risks/risk'
import { columns } from '../terminal'
import type { Outcome } from './inspectFiles'

const labels: Record<string, string> = {
  kind: 'Kind',
  chainId: 'Chain',
  safe: 'Safe',
  signer: 'Signed by',
  fingerprint: 'Fingerprint',
  owner: 'Account',
  date: 'Dated',
  proof: 'Proof',
  domainHash: 'Domain hash',
  messageHash: 'Message hash',
  safeTxHash: 'safeTxHash',
  safeMessageHash: 'safeMessageHash',
}

const tables: Record<string, string> = {
  rows: 'Payouts',
  entries: 'Names',
  safes: 'Safes',
  newOwners: 'New owners',
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`)
const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', title, ...indented(lines)] : []
const fieldLines = (fields: ShownField[]): string[] =>
  columns(fields.map(({ label, value }) => [label, value])).flatMap((line, index) => [
    line,
    ...indented(fieldLines(fields[index]?.fields ?? [])),
  ])
const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

const riskLines = ({ level, title, why }: Risk): string[] => [
  `${(level === 'note' ? level : level.toUpperCase()).padEnd(9)}${title}`,
  `${''.padEnd(9)}${why}`,
]

const callLines = (calls: ShownCall[], prefix = ''): string[] =>
  calls.flatMap(({ text, source, fields, calls: inner }, index) => [
    `${prefix}${index + 1}. ${text}${source === 'Shards' ? '' : ` (read as: ${source})`}`,
    ...fieldLines(fields),
    ...indented(callLines(inner, `${prefix}${index + 1}.`)),
  ])

const forecastLines = ({ title = 'What changes', lines, gaps, basis }: Forecast): string[] =>
  section(title, [
    ...lines.flatMap(({ text, fields }) => [text, ...fieldLines(fields)]),
    ...gaps,
    ...(basis ? [basis] : []),
  ])

/** The reading of typed data can be no more than its name, so all of it is shown. */
function messageLines({ message }: Review): string[] {
  if (!message || message.kind === 'text') return []
  if (message.kind === 'bytes') return [message.data]
  const { types: _, ...signed } = message.typedData
  return toJson(signed, 2).split('\n')
}

function comparisonLines({ comparison }: Review): string[] {
  if (!comparison) return []
  const { title, summary, doubt, differences, elsewhere } = comparison
  return section(title, [
    ...differences.flatMap(({ kind, now, before }) => [
      kind.replace('-', ' '),
      ...(now ? [`  now  ${now.amount} to ${now.to}`] : []),
      ...(before ? [`  was  ${before.amount} to ${before.to}`] : []),
    ]),
    ...elsewhere.map(({ amount, to }) => `in another part, or left out: ${amount} to ${to}`),
    ...[summary, doubt].filter(isDefined),
  ])
}

const reviewLines = (review: Review): string[] => [
  '',
  review.headline,
  ...section('Risks', review.risks.flatMap(riskLines)),
  ...comparisonLines(review),
  ...section('Calls', callLines(review.calls)),
  ...section('Message', messageLines(review)),
  ...review.forecasts.flatMap(forecastLines),
]

function factLines({ report, proposal }: Examined): string[] {
  const facts = Object.entries(labels).flatMap(([name, label]): [string, string][] =>
    name in report ? [[label, textOf(report[name] ?? 'unknown')]] : [],
  )
  if (!proposal) return columns(facts)
  const { payload, context } = proposal
  const signers = listIn(report.signers).map(textOf)
  if (payload.kind === 'transaction') facts.push(['Nonce', String(payload.transaction.nonce)])
  if (context?.site) facts.push(['Asked by', `${context.site} (says the file)`])
  if (context?.note) facts.push(['Note', `${context.note} (says the file)`])
  for (const signer of signers.length > 0 ? signers : ['nobody']) facts.push(['Signed by', signer])
  return columns(facts)
}

const rowLine = (row: unknown): string =>
  Object.entries(asRecord(row))
    .flatMap(([name, value]) => (value == null ? [] : [`${name} ${textOf(value)}`]))
    .join(', ')

/** Outside text only ever follows a label, an indent or Shards' own words. */
export function asText(outcome: Outcome): string[] {
  const title = `File ${outcome.path}`
  if ('error' in outcome) return [title, `  REFUSED  ${outcome.error}`]
  const { report, review } = outcome
  return [
    title,
    ...factLines(outcome),
    ...section('Warnings', listIn(report.warnings).map(textOf)),
    ...Object.entries(tables).flatMap(([name, label]) => section(label, listIn(report[name]).map(rowLine))),
    ...(review ? reviewLines(review) : []),
  ]
}
