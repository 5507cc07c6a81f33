import { type ReactNode, useId } from 'react'
import { isEnsName } from '../../core/addresses'
import { address } from '../../core/schemas'
import { briefAddress } from '../../core/text'
import { Field } from '../kit/Field'
import { ContactSuggestions } from './ContactSuggestions'
import { NameQuestion } from './NameQuestion'
import { useNames } from './names'
import { useContact } from './useContact'

/** Text for `resolveRecipient`, with the address book's names as suggestions. */
export function AddressField({
  chainId,
  ...field
}: {
  chainId: number
  label: string
  hideLabel?: boolean
  placeholder?: string
  hint?: string
  value: string
  error?: string
  onChange(value: string): void
}): ReactNode {
  const id = useId()
  const typed = field.value.trim().toLowerCase()
  const nameOf = useNames(chainId)
  const known = address.safeParse(typed).data
  const contact = useContact(chainId, typed)
  return (
    <div className="grow stack">
      <Field
        placeholder="Address, ENS name or contact"
        className={known && 'mono'}
        aside={known ? nameOf(known) : contact && !isEnsName(typed) ? briefAddress(contact) : undefined}
        list={id}
        {...field}
      />
      {isEnsName(typed) && <NameQuestion chainId={chainId} name={typed} onChoose={field.onChange} />}
      <ContactSuggestions id={id} chainId={chainId} typed={typed} />
    </div>
  )
}
