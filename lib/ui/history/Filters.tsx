import { SlidersHorizontal } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { HistoryFilter } from '../../domain/backend'
import type { LedgerEntry } from '../../domain/books/ledger'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Checkbox, Field } from '../kit/Field'
import { Tabs } from '../kit/Tabs'
import { DayFields } from './DayFields'
import type { Days } from './days'
import { TokenFilter } from './TokenFilter'

export type Choices = {
  kind: HistoryFilter
  showSpam: boolean
  search: string
  token: string
  party: string
  days: Days
}

export const noChoices: Choices = {
  kind: 'all',
  showSpam: false,
  search: '',
  token: '',
  party: '',
  days: { first: '', last: '' },
}

/** How many of the folded filters are in use. */
export const countFilters = ({ token, party, days }: Choices): number =>
  [token, party.trim(), days.first || days.last].filter(Boolean).length

type Props = {
  safe: AddedSafe
  entries: readonly LedgerEntry[]
  choices: Choices
  onChange(choices: Choices): void
}

export function Filters({ safe, entries, choices, onChange }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const change = (some: Partial<Choices>): void => onChange({ ...choices, ...some })
  const used = countFilters(choices)
  return (
    <div className="stack">
      <div className="row wrap">
        <Tabs
          label="Filter"
          value={choices.kind}
          options={[
            ['all', 'All'],
            ['incoming', 'Incoming'],
            ['multisig', 'By owners'],
            ['module', 'By modules'],
          ]}
          onChange={(kind) => change({ kind })}
        />
        <div className="row grow ledger-search">
          <div className="grow">
            <Field
              label="Search"
              hideLabel
              type="search"
              placeholder="Name, amount or memo"
              value={choices.search}
              onChange={(search) => change({ search })}
            />
          </div>
          <Button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            <SlidersHorizontal aria-hidden /> {used > 0 ? `Filters ${used}` : 'Filters'}
          </Button>
        </div>
      </div>
      {isOpen && (
        <>
          <div className="ledger-fields">
            <DayFields days={choices.days} onChange={(days) => change({ days })} />
            <TokenFilter
              safe={safe}
              entries={entries}
              value={choices.token}
              onChange={(token) => change({ token })}
            />
            <Field
              label="Party"
              placeholder="Name or address"
              value={choices.party}
              onChange={(party) => change({ party })}
            />
          </div>
          <Checkbox
            label="Show spam"
            checked={choices.showSpam}
            onChange={(showSpam) => change({ showSpam })}
          />
        </>
      )}
    </div>
  )
}
