import type { ComponentProps, ReactNode } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { SafeLabel } from './SafeLabel'

/** One Safe in a list of radio buttons or checkboxes. */
export const SafeChoice = ({ safe, ...input }: { safe: AddedSafe } & ComponentProps<'input'>): ReactNode => (
  <label className="item">
    <SafeLabel safe={safe} />
    <input {...input} />
  </label>
)
