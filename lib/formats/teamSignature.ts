import { recoverMessageAddress } from 'viem'
import { invalid } from '../core/errors'
import type { TeamFile } from './teamFile'

export const isSignedByKey = async ({ statement: message, signature, signer }: TeamFile): Promise<boolean> =>
  (await recoverMessageAddress({ message, signature }).catch(() => undefined)) === signer

/** A contract's signature can only be checked on a chain. A key's has 65 bytes. */
const mayBeOfContract = ({ signature }: TeamFile): boolean => signature.length !== 2 + 65 * 2

export const altered = (): Error =>
  invalid(
    'This team file does not match its signature, so it was changed after it was signed. Nothing was changed.',
  )

/** As much as can be told with no node. */
export async function assertUnaltered(file: TeamFile): Promise<void> {
  if (!mayBeOfContract(file) && !(await isSignedByKey(file))) throw altered()
}
