import { hashMessage } from 'viem'
import { invalid } from '../../core/errors'
import { quote } from '../../core/text'
import { ownedBy } from '../../domain/team/ownedBy'
import type { TeamFile } from '../../formats/teamFile'
import { altered, isSignedByKey } from '../../formats/teamSignature'
import { readAll } from '../../node/lens'
import type { Node } from '../../node/node'
import { acceptsSignature } from '../../node/ownerSignatures'
import { readSafe } from '../../node/readSafe'
import type { SafeState } from '../../safe/state'

export type CheckedSafe = TeamFile['team']['safes'][number] & { state: SafeState }

/** Reads the file's Safes on one chain, and refuses the file unless its signer owns each of them now. */
export async function verifyOn(node: Node, file: TeamFile): Promise<CheckedSafe[]> {
  const { team, statement, signer, signature } = file
  if (!(await isSignedByKey(file))) {
    const [isAccepted] = await readAll(node, [acceptsSignature(signer, hashMessage(statement), signature)])
    if (!isAccepted) throw altered()
  }
  const safes = await Promise.all(
    team.safes
      .filter(({ chainId }) => chainId === node.chainId)
      .map(async (listed) => {
        const lookup = await readSafe(node, listed.safe)
        if (lookup.found === 'safe') return { ...listed, state: lookup.state }
        throw invalid(
          `The team file's ${quote(listed.name)} cannot be read. ${lookup.reason} Nothing was changed.`,
        )
      }),
  )
  const owned = ownedBy(signer, safes)
  const foreign = safes.find((safe) => !owned.includes(safe))
  if (foreign)
    throw invalid(
      `This team file was signed by ${signer}, who is not an owner of ${quote(foreign.name)} (${foreign.safe}). Nothing was changed.`,
    )
  return safes
}
