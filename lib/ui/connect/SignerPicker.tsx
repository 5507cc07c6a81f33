import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { unique } from '../../core/lists'
import { briefAddress, reveal, shorten } from '../../core/text'
import { rehearsalConnectionId, rehearsalSender } from '../../domain/rehearsal'
import type { SignerRef } from '../../domain/requests'
import { useNames } from '../addresses/names'
import { Select } from '../kit/Field'
import { useChain, useRows } from '../state/tables'
import { useWatch } from '../state/useWatch'

type Option = SignerRef & { key: string; label: string; isLocked: boolean }

export type SignerChoice = {
  signer: SignerRef | undefined
  isLocked: boolean
  options: Option[]
  pick(key: string): void
}

const keyOf = ({ connection, account }: SignerRef): string => `${connection} ${account}`

/** The accounts that can act, best first: a preferred one, in a wallet that is unlocked and already on the chain. */
export function useSignerChoice(
  chainId: number,
  { only, prefer = [] }: { only?: readonly Address[]; prefer?: readonly Address[] },
): SignerChoice {
  const connections = useRows('connections')
  const locked = useRows('lockedWallets')
  const isRehearsal = useChain(chainId).rehearsal !== undefined
  const safes = useRows('safes')
  useWatch(isRehearsal ? undefined : { kind: 'wallets' })
  const nameOf = useNames(chainId)
  const [picked, pick] = useState<string>()
  const played = (): Option[] =>
    unique(
      only ?? [
        ...prefer,
        ...safes.flatMap((safe) => (safe.chainId === chainId ? safe.state.owners : [])),
        rehearsalSender,
      ],
    ).map((account) => {
      const signer = { connection: rehearsalConnectionId(chainId), account }
      return {
        ...signer,
        isLocked: false,
        key: keyOf(signer),
        label: `${nameOf(account) ?? briefAddress(account)}, played by the node`,
      }
    })
  const held = [...connections, ...locked]
    .flatMap((connection) =>
      connection.accounts.map((account) => ({
        connection,
        account,
        isLocked: locked.includes(connection),
        rank:
          Number(prefer.includes(account)) * 4 +
          Number(!locked.includes(connection)) * 2 +
          Number(connection.chainId === chainId),
      })),
    )
    .filter(({ account }) => !only || only.includes(account))
    .sort((a, b) => b.rank - a.rank || a.connection.connectedAt - b.connection.connectedAt)
    .map(({ connection: { id, name }, account, isLocked }) => ({
      isLocked,
      connection: id,
      account,
      key: keyOf({ connection: id, account }),
      label: `${nameOf(account) ?? briefAddress(account)} in ${reveal(shorten(name))}${isLocked ? ', which is locked' : ''}`,
    }))
  const options = isRehearsal ? played() : held
  const chosen = options.find(({ key }) => key === picked) ?? options[0]
  return {
    signer: chosen && { connection: chosen.connection, account: chosen.account },
    isLocked: chosen?.isLocked === true,
    options,
    pick,
  }
}

export function SignerPicker({ choice: { signer, options, pick } }: { choice: SignerChoice }): ReactNode {
  return (
    signer && (
      <Select
        label="Signer"
        hideLabel
        value={keyOf(signer)}
        options={options.map(({ key, label }) => [key, `With ${label}`])}
        onChange={pick}
      />
    )
  )
}
