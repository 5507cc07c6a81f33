import { type ReactNode, useState } from 'react'
import { unique } from '../../core/lists'
import { briefAddress, count, reveal } from '../../core/text'
import { ownedBy } from '../../domain/team/ownedBy'
import { SignerPicker, useSignerChoice } from '../connect/SignerPicker'
import { Button } from '../kit/Button'
import { Disclosure } from '../kit/Disclosure'
import { Checkbox } from '../kit/Field'
import { download } from '../kit/files'
import { Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { useStored } from '../state/stored'
import { useCurrentSafe, useEnabledChains, useSafes } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { contentsOf } from './contents'

const fileName = 'shards-team.json'

function Outline({ safes }: { safes: string[] }): ReactNode {
  const { data, error } = useStored(
    'outlineTeamFile',
    [{ safes }],
    ['contacts', 'tokens', 'abis', 'descriptors', 'chains', 'settings'],
  )
  if (!data) return <Failure error={error?.message} />
  const { names, tokens, abis, descriptors, urls, withheld } = data
  const contents = contentsOf({ name: names, token: tokens, ABI: abis, descriptor: descriptors })
  return (
    <>
      {contents && <p>It will hold {contents} of yours. Anyone who gets the file can read it.</p>}
      <Disclosure summary={`${count(urls.length, 'URL')} of nodes and servers, and no API key`}>
        <ul className="stack tight">
          {urls.map((url) => (
            <li key={url} className="mono">
              {reveal(url)}
            </li>
          ))}
        </ul>
      </Disclosure>
      {withheld.length > 0 && (
        <Notice tone="warn">
          Your URLs at {withheld.join(', ')} may hold a key, and are left out. If that was a network's only
          node, a new signer has to bring their own.
        </Notice>
      )}
    </>
  )
}

export function SignTeamFile(): ReactNode {
  const chains = useEnabledChains().filter(({ rehearsal }) => !rehearsal)
  const safes = useSafes().filter(({ chainId }) => chains.some(({ id }) => id === chainId))
  const inView = useCurrentSafe()
  const current = safes.find(({ id }) => id === inView?.id) ?? safes[0]
  const choice = useSignerChoice(current?.chainId ?? 1, {
    only: unique(safes.flatMap(({ state }) => state.owners)),
    prefer: current?.state.owners,
  })
  const { signer } = choice
  const owned = signer ? ownedBy(signer.account, safes) : []
  const [ticks, setTicks] = useState<Record<string, boolean>>({})
  // Someone may sign for several teams, so only the Safe in view is ticked at first.
  const isTicked = (id: string): boolean => ticks[id] ?? id === current?.id
  const ids = owned.map(({ id }) => id).filter(isTicked)
  const [signed, setSigned] = useState<string>()
  const action = useAction()

  async function sign(): Promise<void> {
    if (!signer) return
    setSigned(undefined)
    const text = await command('signTeamFile', { safes: ids, signer })
    setSigned(text)
    download(fileName, text)
  }

  return (
    <Section card title="Make a team file">
      <p className="muted">
        One file sets up a new signer with your Safes, networks, names, tokens and ABIs. It also tells the
        watchdog which owners and modules to expect. You sign a short text, which costs nothing.
      </p>
      {!signer && <Notice>Connect an owner's wallet to sign a team file.</Notice>}
      {owned.map(({ id, name, safe, chainId }) => (
        <Checkbox
          key={id}
          label={reveal(name)}
          hint={`${chains.find((chain) => chain.id === chainId)?.name} · ${briefAddress(safe)}`}
          checked={isTicked(id)}
          onChange={(checked) => setTicks({ ...ticks, [id]: checked })}
        />
      ))}
      {signer && owned.length < safes.length && (
        <p className="small muted">Only the Safes that this signer owns can be in the file.</p>
      )}
      {ids.length > 0 && <Outline safes={ids} />}
      <SignerPicker choice={choice} />
      <Failure error={action.error} />
      {signed && (
        <Notice tone="good">
          Signed, and saved as {fileName}. Send it to your co-owners.{' '}
          <Button onClick={() => download(fileName, signed)}>Save it again</Button>
        </Notice>
      )}
      {signer && (
        <div>
          <Button
            kind="primary"
            disabled={ids.length === 0}
            busy={action.busy}
            onClick={() => action.run(sign)}
          >
            Sign and save
          </Button>
        </div>
      )}
    </Section>
  )
}
