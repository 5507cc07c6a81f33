import type { ReactNode } from 'react'
import type { Chain } from '../../core/chains'
import { reveal } from '../../core/text'
import { Checkbox, Select } from '../kit/Field'
import { useChains } from '../state/tables'

type Props = { value: Chain['rehearsal']; onChange(value: Chain['rehearsal']): void }

export function RehearsalFields({ value, onChange }: Props): ReactNode {
  const real = useChains().filter(({ rehearsal }) => !rehearsal)
  return (
    <>
      <Checkbox
        label="Use it for rehearsals"
        hint="For anvil or Hardhat. The node acts as the owners, and no wallet or server is asked."
        checked={value !== undefined}
        onChange={(isOn) => onChange(isOn ? {} : undefined)}
      />
      {value && (
        <Select
          label="It is a fork of"
          value={String(value.copies ?? '')}
          options={[
            ['', 'No other network'],
            ...real.map(({ id, name }): [string, string] => [String(id), reveal(name)]),
          ]}
          onChange={(id) => onChange({ copies: id ? Number(id) : undefined })}
        />
      )}
    </>
  )
}
