import type { Address } from 'viem'
import type { Vocabulary } from '../../safe/describe'
import type { ShownCall, ShownField } from './review'

/** Sets beside each address what it is known as. */
export const nameFields = (words: Vocabulary, fields: ShownField[]): ShownField[] =>
  fields.map((field) => {
    if (field.fields) return { ...field, fields: nameFields(words, field.fields) }
    const aside = field.type === 'address' ? words.nameOf(field.value as Address) : undefined
    return aside ? { ...field, aside } : field
  })

export const nameCalls = (words: Vocabulary, calls: ShownCall[]): ShownCall[] =>
  calls.map((call) => ({
    ...call,
    fields: nameFields(words, call.fields),
    calls: nameCalls(words, call.calls),
  }))
