import type { Call } from '../../safe/transactions'
import type { ShownCall, ShownField } from './review'

export type Side = { number: number; call: Call; shown: ShownCall }

/** A call that only one side has lacks the other. A field that only one side has is empty on the other. */
export type Difference = {
  proposal?: { number: number; text: string }
  file?: { number: number; text: string }
  /** The other side has this call too, at another place. */
  isMoved?: boolean
  fields: { label: string; proposal: string; file: string }[]
}

const keyOf = ({ call: { to, value, data, operation } }: Side): string =>
  [to, value, data.toLowerCase(), operation].join()

/** Every field at any depth, under a label that tells it from all others. */
function fieldsOf({ fields, calls }: Pick<ShownCall, 'fields' | 'calls'>, path = ''): [string, string][] {
  const labelOf = ({ label }: ShownField, index: number): string => {
    const earlier = fields.slice(0, index).filter((each) => each.label === label).length
    return `${path}${label}${earlier > 0 ? ` ${earlier + 1}` : ''}`
  }
  return [
    ...fields.flatMap((field, index): [string, string][] =>
      field.fields
        ? fieldsOf({ fields: field.fields, calls: [] }, `${labelOf(field, index)} › `)
        : [[labelOf(field, index), field.value]],
    ),
    ...calls.flatMap((inner, index): [string, string][] => [
      [`${path}Call ${index + 1}`, inner.text],
      ...fieldsOf(inner, `${path}Call ${index + 1} › `),
    ]),
  ]
}

function changedFields(ours: Side, theirs: Side): Difference['fields'] {
  const between = (a: [string, string][], b: [string, string][]): Difference['fields'] => {
    const [mine, yours] = [new Map(a), new Map(b)]
    return [...new Set([...mine.keys(), ...yours.keys()])]
      .map((label) => ({ label, proposal: mine.get(label) ?? '', file: yours.get(label) ?? '' }))
      .filter(({ proposal, file }) => proposal !== file)
  }
  const raw = ({ call }: Side): [string, string][] => [
    ['Target', call.to],
    ['Value, in wei', String(call.value)],
    ['Operation', call.operation === 0 ? 'call' : 'delegate call'],
  ]
  const worded = between(fieldsOf(ours.shown), fieldsOf(theirs.shown))
  // Whatever the words leave out, the bytes tell.
  const isTold = worded.length > 0 || ours.shown.text !== theirs.shown.text
  const bytes = isTold
    ? []
    : between([['Call data', ours.call.data.toLowerCase()]], [['Call data', theirs.call.data.toLowerCase()]])
  const isNew = (field: Difference['fields'][number]): boolean =>
    !worded.some(({ proposal, file }) => proposal === field.proposal && file === field.file)
  return [...worded, ...between(raw(ours), raw(theirs)).filter(isNew), ...bytes]
}

const brief = (side: Side | undefined): Difference['file'] =>
  side && { number: side.number, text: side.shown.text }

/** Nothing only if both have the same calls in the same order. A call that was put in or left out does not shift the rest. */
export function compareCalls(proposal: readonly Side[], file: readonly Side[]): Difference[] {
  const differences: Difference[] = []
  const [ours, theirs] = [proposal.map(keyOf), file.map(keyOf)]
  for (let [a, b] = [0, 0]; a < ours.length || b < theirs.length; ) {
    if (ours[a] === theirs[b]) {
      a++
      b++
      continue
    }
    // How far each side would have to skip to meet the other's call again.
    const [extra, missing] = [ours.indexOf(theirs[b] ?? '', a) - a, theirs.indexOf(ours[a] ?? '', b) - b]
    const hasRejoined = ours[a + 1] === theirs[b + 1] && a < ours.length && b < theirs.length
    const isExtra = b >= theirs.length || (!hasRejoined && extra > 0 && (missing <= 0 || extra <= missing))
    const isMissing = !isExtra && (a >= ours.length || (!hasRejoined && missing > 0))
    const [mine, yours] = [isMissing ? undefined : proposal[a++], isExtra ? undefined : file[b++]]
    const isMoved =
      (isExtra && theirs.includes(ours[a - 1] ?? '')) || (isMissing && ours.includes(theirs[b - 1] ?? ''))
    differences.push({
      ...(isMoved && { isMoved }),
      proposal: brief(mine),
      file: brief(yours),
      fields: mine && yours ? changedFields(mine, yours) : [],
    })
  }
  return differences
}
