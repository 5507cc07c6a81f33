import { type ReactNode, useState } from 'react'
import { inField } from '../../core/fields'
import { count, quote } from '../../core/text'
import { belongsTo, isPending } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Confirm } from '../kit/Confirm'
import { Checkbox, Field, Form } from '../kit/Field'
import { Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { routes } from '../shell/routes'
import { leaveWithOffer } from '../state/offerToRestore'
import { useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function Preferences({ safe }: { safe: AddedSafe }): ReactNode {
  const { id } = safe
  const [name, setName] = useState(safe.name)
  const [isRemoving, setRemoving] = useState(false)
  const action = useAction()
  const unshared = useRows('proposals').filter(
    (proposal) =>
      belongsTo(proposal, safe) && isPending(proposal) && proposal.signatures.some(({ shared }) => !shared),
  ).length
  async function remove(): Promise<void> {
    const removal = await command('removeSafe', { id })
    leaveWithOffer(
      `Removed ${quote(safe.name)} from Shards. Nothing changed on the chain.`,
      removal,
      routes.safe(safe, 'details'),
    )
  }
  return (
    <Section card title="In this browser">
      <Form onSubmit={() => action.run(() => inField('name', () => command('editSafe', { id, name })))}>
        <Field label="Name" maxLength={60} value={name} onChange={setName} {...action.faultAt('name')} />
        {name !== safe.name && (
          <div>
            <Button kind="primary" type="submit">
              Rename
            </Button>
          </div>
        )}
      </Form>
      <Checkbox
        label="Notify me"
        hint="When a transaction needs my signature, is ready or was executed, and when the watchdog raises an alarm. Without this, the Safe is checked only while a page of Shards shows it."
        checked={safe.notify}
        onChange={(notify) => action.run(() => command('editSafe', { id, notify }))}
      />
      <Failure error={action.formError} />
      <div>
        <Button onClick={() => (unshared > 0 ? setRemoving(true) : action.run(remove))}>
          Remove from Shards
        </Button>
      </div>
      {isRemoving && (
        <Confirm
          title="Remove this Safe?"
          verb="Remove"
          onClose={() => setRemoving(false)}
          onConfirm={remove}
        >
          <p>
            Nothing changes on the chain, and you can add it again. Its plans will no longer know which steps
            were paid.
          </p>
          <Notice tone="warn">
            The signatures of {count(unshared, 'proposal')} are on no server, and will be forgotten.
          </Notice>
        </Confirm>
      )}
    </Section>
  )
}
