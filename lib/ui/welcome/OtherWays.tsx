import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { routes } from '../shell/routes'
import { ImportWay } from './ImportWay'
import { RestoreWay } from './RestoreWay'
import { TeamWay } from './TeamWay'
import { Way } from './Way'

export function OtherWays(): ReactNode {
  return (
    <div className="list">
      <TeamWay />
      <Way
        icon={Plus}
        title="Create a new Safe"
        text="Choose its owners and how many must sign. Your wallet pays the network's fee."
        action={
          <a className="button" href={`#${routes.createSafe}`}>
            Create a Safe
          </a>
        }
      />
      <ImportWay />
      <RestoreWay />
    </div>
  )
}
