import type { Edit } from '../../domain/tables'
import type { TeamFile } from '../../formats/teamFile'
import { compareControl } from '../../safe/control'
import { safeIdOf } from '../../safe/state'
import type { CheckedSafe } from './verifyTeamFile'

/** Keeps what the file says of a Safe. A file that the chain contradicts raises one alarm, however often it is imported. */
export function keepExpectation(
  { safes, alarms }: Edit,
  { team, signer, digest }: TeamFile,
  safe: CheckedSafe,
  now: number,
): void {
  const id = safeIdOf(safe)
  if (safes.get(id)?.expected?.digest === digest) return
  safes.patch(id, {
    expected: { control: safe.control, signer, signedAt: Date.parse(team.signedAt), digest },
  })
  const changes = compareControl(safe.control, safe.state)
  if (changes.length > 0)
    alarms.put({
      id: `${id} ${digest}`,
      safe: id,
      finding: { kind: 'team-file', changes },
      at: now,
      status: 'open',
    })
}
