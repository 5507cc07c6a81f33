import { type ReactNode, useId } from 'react'
import { isEnsName } from '../../core/addresses'
import { address } from '../../core/schemas'
import { Field } from '../kit/Field'
import { useStoredRow } from '../state/stored'
import { NameQuestion } from './NameQuestion'
import { useNames } from './names'

const mostSuggestions = 20

/** Text for `resolveRecipient`, with the address book's names as suggestions. */
export function AddressField({
  chainId,
  ...field
}: {
  chainId: number
  label: string

  value: string
  error?: string
  onChange(value: string): void
}): ReactNode {
  const id = useId()
  const typed = field.value.trim().toLowerCase()
  const nameOf = useNames(chainId)
  const known = address.safeParse(typed).data
  const suggestions = Object.entries(useStoredRow('contacts', chainId).row?.names ?? {})
    .filter(([, name]) => name.toLowerCase().includes(typed))
    .slice(0, mostSuggestions)
  return (
    <div className="grow stack">
      <Field
        placeholder="Address, ENS name or contact"
        className={known && 'mono'}
        aside={known && nameOf(known)}
        list={id}
        {...field}
      />
      {isEnsName(typed) && <NameQuestion chainId={chainId} name={typed} onChoose={field.onChange} />}
      <datalist id={id}>
        {suggestions.map(([contact, name]) => (
          <option key={contact} value={contact}>
            {name}
          </option>
        ))}
      </datalist>
    </div>
  )
}
