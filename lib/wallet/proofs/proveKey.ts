import { stringToHex } from 'viem'
import { failure } from '../../core/errors'
import type { SignerRef } from '../../domain/requests'
import { writeProofLink } from '../../formats/proofLink'
import { proofText } from '../../safe/keyProof'
import { type SafeRef, safeIdOf } from '../../safe/state'
import type { Engine } from '../engine'
import { prepareSigner, withWallet } from '../signers/readySigner'
import { keepProofs } from './keepProofs'
import { verifyProofs } from './verifyProofs'

/** Has a wallet sign the text for a Safe, which need not have been added. Returns the proof's link. */
export async function proveKey(
  engine: Engine,
  { signer, ...input }: SafeRef & { date: string; signer: SignerRef },
): Promise<string> {
  const { connection, account } = signer
  const claim = { ...input, owner: account }
  const signature = await withWallet(
    engine,
    { connection, about: `proof ${safeIdOf(claim)}` },
    async (session) => {
      await prepareSigner(engine, session, account, { chainId: claim.chainId, purpose: 'sign' })
      return session.wait('signature', () =>
        session.signer.signMessage(account, stringToHex(proofText(claim))),
      )
    },
  )
  const [proof] = await verifyProofs(engine, [{ ...claim, signature }])
  if (!proof)
    throw failure(
      'wallet-mismatch',
      `The wallet's signature is not from ${account}. Select that account in the wallet and try again. A smart account has to be deployed on this network first.`,
    )
  await keepProofs(engine, [proof])
  return writeProofLink(proof)
}
