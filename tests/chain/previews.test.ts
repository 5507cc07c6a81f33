import { stringToHex } from 'viem'
import { createSiweMessage } from 'viem/siwe'
import { expect, test } from 'vitest'
import { draftRequest } from '../../lib/wallet/requests/draftRequest'
import { rejectRequests } from '../../lib/wallet/requests/rejectRequests'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { startPreview, whenPreviewed } from '../../lib/worker/previews'
import { setUp, useChain } from './harness'

const chain = useChain()

async function askedToSignIn() {
  const { engine, safe, call, nextRequest } = await setUp(chain)
  // Only the request tells that another site asks for this.
  const signIn = createSiweMessage({
    address: safe,
    chainId: chain.id,
    domain: 'bank.example',
    uri: 'https://bank.example',
    nonce: 'abcdefgh',
    version: '1',
  })
  void call('personal_sign', [stringToHex(signIn), safe])
  return { engine, request: await nextRequest() }
}

test('a preview equals the review that the window would ask for', async () => {
  const { engine, request } = await askedToSignIn()
  startPreview(engine, request)
  await whenPreviewed(engine)
  const { draft, review } = engine.store.previews.get(request.id)
  expect(review.risks).toContainEqual(expect.objectContaining({ level: 'grave' }))
  expect(draft).toEqual(draftRequest(engine, { request: request.id, choices: {} }))
  expect(review).toEqual(
    await reviewSignable(engine, { signable: draft.signable, request: request.id, depth: 'stored' }),
  )
})

test('a request that is rejected meanwhile leaves no preview', async () => {
  const { engine, request } = await askedToSignIn()
  startPreview(engine, request)
  await rejectRequests(engine, { ids: [request.id] })
  await whenPreviewed(engine)
  expect(engine.store.previews.all()).toEqual([])
})
