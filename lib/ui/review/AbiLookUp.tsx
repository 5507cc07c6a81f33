import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { defaultAbiUrl } from '../../core/constants'
import { Button } from '../kit/Button'
import { Failure } from '../kit/Notice'
import { useSettings } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function AbiLookUp({ chainId, address }: { chainId: number; address: Address }): ReactNode {
  const { host } = new URL(useSettings().abiUrl || defaultAbiUrl)
  const { run, busy, error } = useAction()
  const [isFound, setIsFound] = useState(false)
  return (
    <div className="stack tight">
      <div>
        <Button
          busy={busy}
          onClick={() => run(() => command('lookUpAbi', { chainId, address }).then(() => setIsFound(true)))}
        >
          Look up the verified ABI
        </Button>
      </div>
      <p className="small muted">
        {isFound
          ? 'The verified ABI has no function that fits these bytes exactly.'
          : `${host} learns your IP address and which contract you look at, but not the Safe or the call.`}
      </p>
      <Failure error={error} />
    </div>
  )
}
