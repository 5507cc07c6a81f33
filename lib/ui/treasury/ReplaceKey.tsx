import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { invalid, messageOf } from '../../core/errors'
import { invalidAt } from '../../core/fields'
import { unique } from '../../core/lists'
import { briefAddress, count, reveal } from '../../core/text'
import { queuedOwnership, undecidedText } from '../../domain/queuedOwnership'
import { planOwnership } from '../../safe/settings'
import { AddressField } from '../addresses/AddressField'
import { useNames } from '../addresses/names'
import { resolveField } from '../addresses/resolveField'
import { Button } from '../kit/Button'
import { Form, Select } from '../kit/Field'
import { Page } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { SafeChoice } from '../safes/SafeChoice'
import { go, routes } from '../shell/routes'
import { useRows, useSafes } from '../state/tables'
import { useAction } from '../state/useAction'
import { useWatch } from '../state/useWatch'
import { command } from '../state/worker'

export function ReplaceKey(): ReactNode {
  const safes = useSafes()
  const [old, setOld] = useState<Address>()
  const [text, setText] = useState('')
  const [skipped, setSkipped] = useState<string[]>([])
  const action = useAction()
  const nameOf = useNames(safes[0]?.chainId ?? 1)
  useWatch({ kind: 'safes' })
  const proposals = useRows('proposals')
  const affected = safes
    .filter(({ state }) => old && state.owners.includes(old))
    .map((safe) => ({ ...safe, ...queuedOwnership(proposals, safe) }))
  const chosen = affected.filter(({ id }) => !skipped.includes(id))
  const chainId = (chosen[0] ?? safes[0])?.chainId ?? 1

  const needingOld = chosen.filter(({ stages }) =>
    stages.some(({ owners, threshold }) => threshold >= owners.length),
  )

  async function plan(): Promise<void> {
    const alsoOn = chosen.map((safe) => safe.chainId)
    const next = await resolveField('new', { chainId, text, alsoOn })
    if (next === old) throw invalidAt('new', 'The new owner is the old one.')
    const steps = chosen.map(({ id, name, safe, ownership, undecidedAt }) => {
      try {
        if (undecidedAt !== undefined) throw invalid(undecidedText(undecidedAt))
        if (old && !ownership.owners.includes(old))
          throw invalid('A queued transaction already removes this key.')
        return {
          safe: id,
          calls: planOwnership(safe, ownership, {
            threshold: ownership.threshold,
            owners: ownership.owners.map((owner) => (owner === old ? next : owner)),
          }),
        }
      } catch (error) {
        throw invalid(
          `${name}: ${messageOf(error)} Leave this Safe out, and change it in its settings.`,
          error,
        )
      }
    })
    go(
      routes.plan(
        await command('createPlan', {
          title: `Replace ${briefAddress(old ?? '')} with ${briefAddress(next)}`,
          steps,
        }),
      ),
    )
  }

  return (
    <Page title="Replace a key everywhere" narrow>
      <p className="muted">
        For a lost or retired key. Shards proposes the swap in each of your Safes that has it, and follows
        them all on one page.
      </p>
      <Form className="card stack" onSubmit={() => action.run(plan)}>
        <Select
          label="Old owner"
          value={old ?? ''}
          options={[
            ['', 'Choose…'],
            ...unique(safes.flatMap(({ state }) => state.owners)).map((owner): [string, string] => [
              owner,
              `${nameOf(owner) ?? ''} ${owner}`,
            ]),
          ]}
          onChange={(owner) => setOld((owner as Address) || undefined)}
        />
        <AddressField
          label="New owner"
          chainId={chainId}
          value={text}
          error={action.faultAt('new').error}
          onChange={setText}
        />
        {affected.length > 0 && (
          <fieldset className="list" aria-label="Safes that have the old owner">
            {affected.map((safe) => (
              <SafeChoice
                key={safe.id}
                safe={safe}
                type="checkbox"
                checked={chosen.includes(safe)}
                onChange={({ target }) =>
                  setSkipped(target.checked ? skipped.filter((id) => id !== safe.id) : [...skipped, safe.id])
                }
              />
            ))}
          </fieldset>
        )}
        {needingOld.length > 0 && (
          <Notice tone="warn">
            The old key itself has to sign in {needingOld.map(({ name }) => reveal(name)).join(', ')}, since
            the other owners are too few, now or for something that is queued. If it is lost, it cannot be
            replaced there.
          </Notice>
        )}
        <Failure error={action.formError} />
        <Button kind="primary" type="submit" busy={action.busy} disabled={chosen.length === 0}>
          Replace {chosen.length > 0 && `in ${count(chosen.length, 'Safe')}`}
        </Button>
      </Form>
    </Page>
  )
}
