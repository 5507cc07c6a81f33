import { stringToHex } from 'viem'
import { readTeam, writeTeamFile } from '../../lib/formats/teamFile'
import { signTeamFile } from '../../lib/wallet/team/signTeamFile'
import { post } from '../../sandbox/http'

export const teamFileOf = ({ engine, safeId, signer }, safes = [safeId]) =>
  signTeamFile(engine, { safes, signer: signer() })

/** A team file after `change`, under the signature that it had. */
export function altered(text: string, change: (team: any) => unknown) {
  const file = JSON.parse(text)
  change(file.team)
  return JSON.stringify(file)
}

/** A team file after `change`, signed anew by one of the chain's accounts, owner or not. */
export async function resigned(chain, text: string, account, change = (_: any): unknown => undefined) {
  const { team } = JSON.parse(altered(text, change))
  const params = [stringToHex(readTeam(team).statement), account]
  const { result } = await post(chain.url, { jsonrpc: '2.0', id: 1, method: 'personal_sign', params })
  return writeTeamFile(team, account, result as any)
}
