import { stringToHex } from 'viem'
import { createSiweMessage } from 'viem/siwe'
import { expect, test } from 'vitest'
import { draftRequest } from '../../lib/wallet/requests/draftRequest'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { previewFirstRequests, whenPreviewed } from '../../lib/worker/previews'
import { setUp, until, useChain } from './harness'

const chain = useChain()

async function previewingWorld() {
  const world = await setUp(chain)
  previewFirstRequests(world.engine)
  // Only the request tells that another site asks for this.
  const signIn = createSiweMessage({
    address: world.safe,
    chainId: chain.id,
    domain: 'bank.example',
    uri: 'https://bank.example',
    nonce: 'abcdefgh',
    version: '1',
  })
  return { ...world, ask: () => world.call('personal_sign', [stringToHex(signIn), world.safe]) }
}

test('a preview that is made while its request is written equals the review of the stored request', async () => {
  const { engine, storage, ask, nextRequest } = await previewingWorld()
  storage[0].beforeWrite = () => new Promise((resolve) => setTimeout(resolve, 100))
  void ask()
  const { id } = await nextRequest()
  await whenPreviewed(engine)
  const { draft, review } = engine.store.previews.get(id)
  expect(review.risks).toContainEqual(expect.objectContaining({ level: 'grave' }))
  expect(draft).toEqual(draftRequest(engine, { request: id, choices: {} }))
  expect(review).toEqual(
    await reviewSignable(engine, { signable: draft.signable, request: id, depth: 'stored' }),
  )

  void ask()
  await until(() => engine.store.requests.all().length === 2)
  await whenPreviewed(engine)
  expect(engine.store.previews.all().map((preview) => preview.id)).toEqual([id])
})

test('a request that storage refuses leaves no preview', async () => {
  const { engine, storage, ask } = await previewingWorld()
  storage[0].beforeWrite = () => Promise.reject(new Error('QUOTA_BYTES quota exceeded'))
  expect((await ask()).message).toContain('could not save')
  await whenPreviewed(engine)
  expect(engine.store.previews.all()).toEqual([])
})
