import { explorerLink } from '../../lib/core/chains'
import { reveal } from '../../lib/core/text'
import type { Alarm, AlarmTransaction } from '../../lib/domain/watchdog/alarms'
import { remarksOn } from '../../lib/domain/watchdog/words'
import { chainOf, type Engine, safeOf } from '../../lib/wallet/engine'
import { describeAlarm } from '../../lib/wallet/watchdog/alarms'

const transactionOf = ({ hash, block, acts }: AlarmTransaction): object => ({
  hash,
  block,
  acts: acts.map(({ nonce, safeTxHash, signers, module, beneficiary, movements }) => ({
    nonce,
    safeTxHash,
    signers,
    module,
    spender: beneficiary,
    transfers: movements.map(({ token, id, symbol, decimals, amount, from, to }) => ({
      token,
      id,
      symbol,
      decimals,
      amount,
      from,
      to,
    })),
  })),
})

/** A chat takes angle brackets for links and mentions, and anyone can put those in a token's symbol. */
const inert = (text: string): string => text.replaceAll('<', '‹').replaceAll('>', '›')

/** One alarm as the command prints and posts it. docs/team.md lists the fields. */
export async function alarmLine(engine: Engine, alarm: Alarm): Promise<object> {
  const { id, at, finding } = alarm
  const { chainId, safe, name } = safeOf(engine, alarm.safe)
  const chain = chainOf(engine, chainId)
  const transaction = 'transaction' in finding ? finding.transaction : undefined
  const sentences = [
    `${reveal(`${name} on ${chain.name}`)}:`,
    await describeAlarm(engine, alarm),
    ...remarksOn(finding),
    ...(transaction ? [explorerLink(chain, 'tx', transaction.hash) ?? transaction.hash] : []),
  ]
  return {
    id,
    kind: finding.kind,
    time: new Date(at).toISOString(),
    chainId,
    safe,
    name,
    text: inert(sentences.join(' ')),
    ...('changes' in finding && { changes: finding.changes }),
    ...(transaction && { transaction: transactionOf(transaction) }),
    ...(finding.kind === 'proposal' && {
      proposal: {
        hash: finding.hash,
        nonce: finding.nonce,
        headline: finding.headline,
        risks: finding.risks,
      },
    }),
    ...(finding.kind === 'unchecked' && { since: new Date(finding.since).toISOString() }),
  }
}
