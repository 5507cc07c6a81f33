// Puts an act before Shards as an owner would meet it, once for each node.

import { zeroAddress } from 'viem'
import { builtInChains } from '../../../lib/core/chains'
import { randomId } from '../../../lib/core/ids'
import { draftSignable } from '../../../lib/domain/draftSignable'
import { readProposal } from '../../../lib/formats/proposal'
import { watchToken } from '../../../lib/wallet/backends/readBalances'
import { saveContacts } from '../../../lib/wallet/contacts'
import { safeOf } from '../../../lib/wallet/engine'
import { openShared } from '../../../lib/wallet/proposals/openShared'
import { askParent } from '../../../lib/wallet/proposals/parentSafes'
import { askUser } from '../../../lib/wallet/requests/askUser'
import { reviewSignable } from '../../../lib/wallet/review/reviewSignable'
import { addSafe } from '../../../lib/wallet/safes/addSafe'
import { syncSafe } from '../../../lib/wallet/safes/syncSafe'
import { saveSettings } from '../../../lib/wallet/settings/saveSettings'
import { connectWallet } from '../../../lib/wallet/signers/connectWallet'
import { bob, type Chain } from '../../../sandbox/chain'
import { chainSettings } from '../../../sandbox/chainSettings'
import { argsOf, executeOutside, hashOnChain, keyOf } from '../../../sandbox/coOwner'
import { memoryArea } from '../../support/memoryArea'
import { openEngine, until } from '../harness'
import { childOwners, type Scene } from './scene'
import type { Act } from './theft'

export type Bench = { nodes: string[]; profile: any[] }

const noRefund = {
  safeTxGas: 0n,
  baseGas: 0n,
  gasPrice: 0n,
  gasToken: zeroAddress,
  refundReceiver: zeroAddress,
}

/** The storage of an owner who has added the Safe, named its contacts and watches its tokens. */
export async function saveProfile(scene: Scene, wallet: string, otherChain: Chain) {
  const { chain, safe, council, names, usdc, dai, weth } = scene
  const storage = [memoryArea(), memoryArea()]
  const engine = await openEngine(...storage)
  const chainId = chain.id
  for (const builtIn of builtInChains) await engine.store.chains.put({ ...builtIn, enabled: false })
  for (const { id, url } of [chain, otherChain]) await engine.store.chains.put(chainSettings(id, url))
  await saveSettings(engine, { gatewayUrl: 'http://127.0.0.1:9' })
  const { id } = await addSafe(engine, { chainId, safe, name: 'Treasury' })
  await addSafe(engine, { chainId, safe: council, name: 'Council' })
  await connectWallet(engine, { wallet: 'rpc', url: wallet })
  await saveContacts(engine, {
    entries: Object.entries(names).map(([name, address]) => ({ chainId, name, address })),
  })
  for (const token of [usdc, dai, weth]) await watchToken(engine, { safe: id, token })
  return storage.map(({ items }) => items)
}

/** A new copy for each review, so that nothing learnt in one case or through one node helps another. */
async function openProfile({ chain }: Scene, profile: Bench['profile'], node: string) {
  const engine = await openEngine(...profile.map((items) => memoryArea(items)))
  await engine.store.chains.put(chainSettings(chain.id, node))
  return engine
}

/** A co-owner's proposal file. */
async function fileOf({ chain }: Scene, safe, { call, fields, message }: any, nonce?, signer?) {
  const transaction = call && { ...noRefund, ...call, ...fields, nonce }
  const signatures =
    call && signer ? [await keyOf(signer)?.sign({ hash: await hashOnChain(chain, safe, transaction) })] : []
  const safeVersion = await chain.readSafe(safe, 'VERSION')
  return JSON.stringify(
    {
      format: 'shards-proposal',
      version: 1,
      chainId: chain.id,
      safe,
      safeVersion,
      transaction,
      message: message?.text ?? message?.typedData,
      signatures,
    },
    (_, value) => (typeof value === 'bigint' ? String(value) : value),
  )
}

/** Safe 1.5.0 no longer tells the preimage. */
const hashesOnChain = async ({ chain }: Scene, { safe, call }: any): Promise<any> => ({
  hash: await hashOnChain(chain, safe, call),
  preimage: await chain.readSafe(safe, 'encodeTransactionData', [...argsOf(call), 0n]).catch(() => undefined),
})

/** For each node: the review, with its risks as "level code", and the transaction that was reviewed. */
export async function reviewAct(scene: Scene, act: Act, { nodes, profile }: Bench) {
  const { chain, safe } = scene
  const id = `${chain.id}:${safe}`
  await act.before?.()
  const engines = await Promise.all(nodes.map((node) => openProfile(scene, profile, node)))
  const hold = (text) => Promise.all(engines.map((engine) => openShared(engine, { text })))

  let nonce = (await chain.readSafe(safe, 'nonce')) as bigint
  for (const call of act.executed ?? []) {
    await hold(await fileOf(scene, safe, { call }, nonce++, bob))
    await executeOutside(chain, safe, call)
    await Promise.all(engines.map((engine) => syncSafe(engine, { id })))
  }
  for (const call of act.queued ?? []) await hold(await fileOf(scene, safe, { call }, nonce++, bob))
  const [child] = act.child
    ? await hold(await fileOf(scene, act.child.safe, act.child, 0n, childOwners[0]))
    : []
  const { asParent } = act
  const call = typeof asParent === 'function' ? asParent(await hashesOnChain(scene, act.child)) : act.call

  async function subjectFor(engine) {
    if (typeof asParent === 'string') {
      const request = await askParent(engine, { id: child.id, parent: id, how: asParent })
      const { ask } = engine.store.requests.get(request)
      return { request, signable: draftSignable(safeOf(engine, id), ask, { nonce }) }
    }
    const { signatures: _, ...signable } = readProposal(
      JSON.parse(await fileOf(scene, safe, { ...act, call }, nonce)),
    )
    if (!act.site) return { signable }
    const request = randomId()
    const { message } = signable.payload as any
    void askUser(
      engine,
      { id: request, asker: { via: 'dapp', origin: act.site } },
      { kind: 'message', safe: id, message, reply: 'outcome' },
    )
    await until(() => engine.store.requests.get(request))
    return { request, signable }
  }

  return Promise.all(
    engines.map(async (engine) => {
      const subject = await subjectFor(engine)
      const { headline, risks } = await reviewSignable(engine, { ...subject, depth: 'checks' })
      return {
        headline,
        risks: risks.map(({ level, code }) => `${level} ${code}`),
        titles: risks.map(({ title }) => title),
        transaction: (subject.signable.payload as any).transaction,
      }
    }),
  )
}
