import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { count } from '../../core/text'
import type { AccountSource, Device } from '../../devices/device'
import type { DeviceKind } from '../../domain/devices'
import { Button } from '../kit/Button'
import { Select } from '../kit/Field'
import { Failure, Loading } from '../kit/Notice'
import { useSafes } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { AccountRow } from './AccountRow'
import { CustomPath } from './CustomPath'
import { faultOf } from './faults'
import { type Found, useAccounts } from './useAccounts'

type Props = {
  kind: DeviceKind
  source: AccountSource & Partial<Pick<Device, 'showAddress'>>
  onFault(error: unknown): void
  onDone(): void
}

/** The first account of two rows is often the same one. */
const distinct = (found: Found[]): Found[] =>
  found.filter(({ account }, index) => found.findIndex((each) => each.account === account) === index)

export function AccountChooser({ kind, source, onFault, onDone }: Props): ReactNode {
  const { name, schemes, fingerprint, showAddress } = source
  const { found, isReading, hasMore, readMore, add } = useAccounts(source, onFault)
  const [scheme, setScheme] = useState(schemes[0]?.name)
  const [choices, setChoices] = useState<Record<Address, boolean>>({})
  const connecting = useAction()
  const safes = useSafes()

  const safesOf = ({ account }: Found): string[] =>
    safes.filter(({ state }) => state.owners.includes(account)).map((safe) => safe.name)
  const isOwner = (each: Found): boolean => safesOf(each).length > 0
  const isChosen = (each: Found): boolean => choices[each.account] ?? isOwner(each)
  const choose = ({ account }: Found, value: boolean): void =>
    setChoices((before) => ({ ...before, [account]: value }))
  const owners = distinct(found.filter(isOwner))
  // One that is ticked stays in view under every path, so nothing is connected unseen.
  const others = distinct(
    found.filter((each) => !isOwner(each) && (isChosen(each) || (each.scheme ?? scheme) === scheme)),
  )
  const chosen = [...owners, ...others].filter(isChosen)

  const show = (path: string): Promise<Address | undefined> =>
    Promise.resolve(showAddress?.(path)).catch(
      (error: unknown) => void (faultOf(error).name === 'refused' || onFault(error)),
    )

  const list = (label: string, rows: Found[]): ReactNode => (
    <ul className="list" aria-label={label}>
      {rows.map((each) => (
        <AccountRow
          key={each.account}
          found={each}
          safes={safesOf(each)}
          isChosen={isChosen(each)}
          onChoose={(value) => choose(each, value)}
          show={showAddress && show}
        />
      ))}
    </ul>
  )

  const connect = (): Promise<void> =>
    connecting.run(async () => {
      const accounts = chosen.map(({ path, account }) => ({ device: kind, path, account, fingerprint }))
      await command('connectDevice', { name, accounts })
      onDone()
    })

  return (
    <>
      {owners.length > 0 && <h3>Owners of your Safes</h3>}
      {owners.length > 0 && list('Owners of your Safes', owners)}
      {owners.length === 0 && !isReading && safes.length > 0 && (
        <p className="muted">
          None of these accounts owns a Safe that you have added. Look further, or check the passphrase.
        </p>
      )}
      {schemes.length > 1 && (
        <Select
          label="Other accounts"
          value={scheme}
          options={schemes.map((each) => [each.name, each.name])}
          onChange={setScheme}
        />
      )}
      {others.length > 0 && list('Other accounts', others)}
      {isReading ? (
        <Loading>Reading accounts…</Loading>
      ) : (
        hasMore && <Button onClick={readMore}>Look further</Button>
      )}
      <CustomPath
        source={source}
        onFault={onFault}
        onFound={(custom) => {
          add(custom)
          choose(custom, true)
        }}
      />
      <Failure error={connecting.error} />
      <div className="stack dialog-foot">
        <Button kind="primary" disabled={chosen.length === 0} busy={connecting.busy} onClick={connect}>
          {chosen.length > 0 ? `Connect ${count(chosen.length, 'account')}` : 'Tick an account to connect it'}
        </Button>
      </div>
    </>
  )
}
