import { Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { FileButton } from '../kit/files'
import { useTeamImport } from '../team/useTeamImport'
import { useAddRoute } from './useAddRoute'
import { Way } from './Way'

export function TeamWay(): ReactNode {
  const { open, outcome } = useTeamImport()
  const take = useAddRoute('team', open)
  return (
    <Way
      icon={Users}
      title="Join a team"
      text="An owner's team file brings the Safes, networks, names and tokens that your co-owners use. Drop it here."
      action={<FileButton label="Choose team file" onFile={take} />}
      onFile={take}
    >
      {outcome}
    </Way>
  )
}
