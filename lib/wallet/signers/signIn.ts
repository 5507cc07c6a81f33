import { hashMessage, recoverMessageAddress, stringToHex } from 'viem'
import { isKind } from '../../core/errors'
import { texts } from '../../core/texts'
import { readAll } from '../../node/lens'
import { acceptsSignature } from '../../node/ownerSignatures'
import { type Authentication, httpAuthentication, localAuthentication } from '../../signers/authentication'
import { logError } from '../diagnostics/log'
import { type Engine, nodeOf, settingsOf } from '../engine'
import { connectionOf, withWallet } from './readySigner'

function authenticationOf(engine: Engine): Authentication {
  const { signIn, signInUrl, signerPage } = settingsOf(engine)
  if (signIn === 'http') return httpAuthentication(signInUrl)
  return localAuthentication(signerPage, async ({ message, signature, address, chainId }) => {
    if ((await recoverMessageAddress({ message, signature }).catch(() => undefined)) === address) return true
    const [accepted] = await readAll(nodeOf(engine, chainId), [
      acceptsSignature(address, hashMessage(message), signature),
    ])
    return accepted === true
  })
}

export async function prepareSignIn(
  engine: Engine,
  { connection: id }: { connection: string },
  error?: string,
): Promise<void> {
  const { signIns } = engine.store
  await signIns.put({ id, step: 'preparing', error })
  try {
    await signIns.patch(id, { step: 'idle', nonce: await authenticationOf(engine).getNonce() })
  } catch (cause) {
    await logError(engine, 'Preparing to verify an account', cause)
    await signIns.patch(id, { step: 'idle', error: texts.signInPrepare })
  }
}

/** "Verify your account". Every failure returns to idle, with its text in the sign-in's row. */
export async function signIn(engine: Engine, { connection: id }: { connection: string }): Promise<void> {
  const { signIns, connections } = engine.store
  const nonce = signIns.get(id)?.nonce
  if (!nonce) return prepareSignIn(engine, { connection: id })
  let failure: string = texts.signInOther
  try {
    const authentication = authenticationOf(engine)
    const {
      accounts: [address = '0x'],
      chainId = 1,
    } = connectionOf(engine, id)
    const message = authentication.createMessage({ address, chainId, nonce })
    await signIns.patch(id, { step: 'signing', error: undefined })
    failure = texts.signInSign
    const signature = await withWallet(engine, { connection: id }, ({ signer, wait }) =>
      wait('signature', () => signer.signMessage(address, stringToHex(message))),
    )
    await signIns.patch(id, { step: 'verifying' })
    failure = texts.signInVerify
    if (!(await authentication.verify({ message, signature, address, chainId }))) throw new Error(failure)
    await connections.patch(id, { verified: address })
    await signIns.remove(id)
  } catch (error) {
    await logError(engine, 'Verifying an account', error)
    // A nonce that reached the verifier is spent.
    if (failure === texts.signInVerify) await prepareSignIn(engine, { connection: id }, failure)
    else await signIns.patch(id, { step: 'idle', error: isKind(error, 'rejected') ? undefined : failure })
  }
}
