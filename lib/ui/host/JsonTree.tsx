import { type ReactNode, useState } from 'react'
import { toJson } from '../../core/json'
import { count, reveal, shorten } from '../../core/text'
import { Button } from '../kit/Button'
import { CopyButton } from '../kit/Copy'

const shownAtFirst = 30
const openLevels = 2
const longestLeaf = 300

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === 'object' && value !== null ? Object.entries(value) : []

function Leaf({ value }: { value: unknown }): ReactNode {
  const text = toJson(value ?? null)
  return (
    <>
      {reveal(shorten(text, longestLeaf))}
      {text.length > longestLeaf && (
        <CopyButton iconOnly label="Copy the whole value" text={() => String(value)} />
      )}
    </>
  )
}

function Entry({ name, value, depth }: { name: string; value: unknown; depth: number }): ReactNode {
  const { length } = entriesOf(value)
  const [isOpen, setOpen] = useState(depth < openLevels && length <= shownAtFirst)
  const label = <span className="muted">{reveal(shorten(name, 100))}: </span>
  if (length === 0)
    return (
      <li>
        {label}
        <Leaf value={value} />
      </li>
    )
  return (
    <li>
      <details
        open={isOpen}
        onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}
      >
        <summary>
          {label}
          {count(length, Array.isArray(value) ? 'item' : 'field')}
        </summary>
        {isOpen && <JsonTree value={value} depth={depth + 1} />}
      </details>
    </li>
  )
}

/** A branch is drawn only while it is open, since an app chooses how large it is. */
export function JsonTree({
  value,
  label,
  depth = 0,
}: {
  value: unknown
  label?: string
  depth?: number
}): ReactNode {
  const [most, setMost] = useState(shownAtFirst)
  const entries = entriesOf(value)
  return (
    <ul className="json-tree mono" aria-label={label}>
      {entries.length === 0 && (
        <li>
          <Leaf value={value} />
        </li>
      )}
      {entries.slice(0, most).map(([name, each]) => (
        <Entry key={name} name={name} value={each} depth={depth} />
      ))}
      {entries.length > most && (
        <li>
          <Button kind="quiet" onClick={() => setMost(most * 4)}>
            Show more of the {entries.length}
          </Button>
        </li>
      )}
    </ul>
  )
}
