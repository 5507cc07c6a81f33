import type { Address } from 'viem'
import { invalid } from '../../lib/core/errors'
import { callsFor } from '../../lib/formats/batchContent'
import { writeLink } from '../../lib/formats/link'
import { assertShareable } from '../../lib/formats/proposal'
import { readSafe } from '../../lib/node/readSafe'
import { libraries } from '../../lib/safe/deployments'
import { hashesOf } from '../../lib/safe/hashes'
import { methodsFor } from '../../lib/safe/methods'
import { batch, toTransaction } from '../../lib/safe/transactions'
import type { SafeVersion } from '../../lib/safe/versions'
import { type Command, type Status, statuses, UsageError } from '../command'
import { connectNode } from '../connectNode'
import { openFile } from '../inspect/openFile'
import { assertServes } from '../inspect/sourcesFor'
import { complain, print } from '../terminal'
import { type LinkOptions, readOptions } from './readOptions'

type Terms = { version: SafeVersion; nonce: bigint; libraries: readonly Address[] }

async function termsOf(chainId: number, { safe, node: url, nonce, version }: LinkOptions): Promise<Terms> {
  if (!url) {
    if (nonce === undefined || !version)
      throw new UsageError('Give --node, or both --nonce and --safe-version.')
    // Nearly every chain has the libraries of the Safe's own release, and not always later ones.
    const release = version === '1.4.1' || version === '1.5.0' ? '1.4.1' : '1.3.0'
    return {
      version,
      nonce,
      libraries: libraries.filter((each) => each.version === release).map(({ address }) => address),
    }
  }
  const connected = await connectNode(url)
  assertServes(connected, chainId)
  const found = await readSafe(connected.node, safe).finally(connected.assertAnswered)
  if (found.found !== 'safe') throw invalid(`The node finds no Safe at ${safe}. ${found.reason}`)
  const { state } = found
  if (version && version !== state.version)
    throw invalid(`This Safe is on version ${state.version}, and not on ${version}.`)
  if (nonce !== undefined && nonce < state.nonce)
    throw invalid(`Nonce ${nonce} is used. The Safe is at nonce ${state.nonce}.`)
  return { ...state, nonce: nonce ?? state.nonce }
}

async function run(args: string[]): Promise<Status> {
  const options = readOptions(args)
  const { safe, note } = options
  const { batch: file } = await openFile(options.file)
  if (!file) throw invalid("This is neither a batch file nor a Foundry script's run.")
  if (file.safe && file.safe !== safe && !file.isScript)
    throw invalid(`This batch was made for another Safe, ${file.safe}.`)
  const { chainId } = file
  const { version: safeVersion, nonce, libraries: known } = await termsOf(chainId, options)
  const calls = callsFor(file, safe, known)
  assertShareable(calls)
  const payload = { kind: 'transaction', transaction: toTransaction(batch(calls, known), nonce) } as const
  const signable = { chainId, safe, safeVersion, payload }
  print([
    writeLink({ ...signable, signatures: [], context: { note, methods: methodsFor(calls, file.methods) } }),
  ])
  complain([
    ...file.warnings.map((warning) => `Warning: ${warning}`),
    `Nonce ${nonce}, safeTxHash ${hashesOf(signable).hash}`,
  ])
  return statuses.done
}

export const linkCommand: Command = {
  summary: "Print a link to an unsigned proposal, from a batch file or a Foundry script's run.",
  usage: 'FILE --safe ADDRESS [--node URL] [--nonce N] [--safe-version VERSION] [--note TEXT]',
  options: [
    ['--safe ADDRESS', 'The Safe that is to make the calls.'],
    ['--node URL', "Read the Safe's version and nonce from this node."],
    ['--nonce N', "The proposal's nonce. Give it if other transactions are queued, or with no node."],
    ['--safe-version VERSION', "The Safe's version, such as 1.4.1. Needed with no node."],
    ['--note TEXT', 'A note for the owners.'],
  ],
  run,
}
