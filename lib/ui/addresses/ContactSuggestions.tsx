import type { ReactNode } from 'react'
import { useBook } from './useContact'

const mostSuggestions = 20

type Props = { id: string; chainId: number; typed: string }

/** For an input's `list`: the contacts whose name has what is typed. Picking one enters its address. */
export function ContactSuggestions({ id, chainId, typed }: Props): ReactNode {
  const part = typed.trim().toLowerCase()
  const suggestions = Object.entries(useBook(chainId))
    .filter(([, name]) => name.toLowerCase().includes(part))
    .slice(0, mostSuggestions)
  return (
    <datalist id={id}>
      {suggestions.map(([contact, name]) => (
        <option key={contact} value={contact}>
          {name}
        </option>
      ))}
    </datalist>
  )
}
