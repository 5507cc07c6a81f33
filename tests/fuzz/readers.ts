// Each reader is all that the product does with such input before anyone has signed: it is parsed, put in words and judged.
import { getAddress } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { paramsToJson, readEnvelope } from '../../lib/apps/envelope'
import { handleAppMessage } from '../../lib/apps/handleAppMessage'
import { builtInChains } from '../../lib/core/chains'
import { CodedError, codes, invalid } from '../../lib/core/errors'
import { randomId } from '../../lib/core/ids'
import { parseJson } from '../../lib/core/json'
import { examineShared } from '../../lib/formats/examineShared'
import { inspect } from '../../lib/formats/inspect'
import { readLink } from '../../lib/formats/link'
import { readProposal } from '../../lib/formats/proposal'
import { readShared } from '../../lib/formats/readShared'
import { parseLocator } from '../../lib/formats/safeLocator'
import { parseTeamJson, readTeam, writeTeamFile } from '../../lib/formats/teamFile'
import { handleCall } from '../../lib/provider/handleCall'
import { libraries } from '../../lib/safe/deployments'
import { decodeWith, readAbi } from '../../lib/safe/foreignCalls'
import { call, toTransaction } from '../../lib/safe/transactions'
import { createCache } from '../../lib/storage/cache'
import { openStore } from '../../lib/storage/store'
import { createEngine } from '../../lib/wallet/createEngine'
import { importLibrary } from '../../lib/wallet/library/library'
import { addProof } from '../../lib/wallet/proofs/addProof'
import { carriedProofs } from '../../lib/wallet/proofs/carriedProofs'
import { answerRequest } from '../../lib/wallet/requests/answerRequest'
import { draftRequest } from '../../lib/wallet/requests/draftRequest'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { siteOf } from '../../lib/wallet/sites/sites'
import { previewTeamFile } from '../../lib/wallet/team/previewTeamFile'
import { restoreBackup } from '../../lib/wallet/treasury/backup'
import { fn } from '../support/calls'
import { deflatedLink, eternalLink } from '../support/links'
import { memoryArea } from '../support/memoryArea'

export type Input = { name: string; reader: keyof Awaited<ReturnType<typeof openReaders>>; text: string }

export const [safe, other] = [1, 2].map((digit) => `0x${String(digit).repeat(40)}` as const)
export const multiSend = libraries.find(({ name }) => name === 'MultiSend')?.address as `0x${string}`

export const team = {
  signedAt: '2026-01-31T12:00:00Z',
  safes: [
    {
      chainId: 7,
      safe,
      name: 'A',
      control: { owners: [other], threshold: 1, modules: [], singleton: other },
    },
  ],
  networks: [
    {
      id: 7,
      name: 'B',
      shortName: 'b',
      currency: { name: 'C', symbol: 'C', decimals: 18 },
      rpcUrls: ['http://127.0.0.1:9'],
      backend: 'service',
      serviceUrl: 'http://127.0.0.1:9/api',
    },
  ],
  names: [{ chainId: 0, address: other, name: 'Safe' }],
  tokens: [{ chainId: 7, address: other }],
  abis: [{ chainId: 7, address: other, abi: [{ type: 'function', name: 'f', inputs: [{ type: 'uint8' }] }] }],
  descriptors: [],
  signerPage: 'http://127.0.0.1:9/sign',
}

export const newOwner = privateKeyToAccount(`0x${'7'.repeat(64)}`)

export const describedCall = fn(other, 'g((address,uint256)[],bytes)', [[safe, 5n]], '0x12345678')

const teamSigner = privateKeyToAccount(`0x${'11'.repeat(32)}`)
const origin = 'https://dapp.test'
const state = {
  version: '1.4.1',
  singleton: other,
  owners: [other],
  threshold: 1,
  nonce: 0n,
  modules: [],
  fallbackHandler: other,
  balance: 0n,
  libraries: libraries.map(({ address }) => address),
  block: 1n,
}
const added: any = {
  id: `1:${safe}`,
  chainId: 1,
  safe,
  name: 'Safe',
  addedAt: 0,
  readAt: 0,
  state,
  settled: { block: 1n, nonce: 0n },
}

// One for all engines: a cache's timers would keep each engine in memory for a day.
const cache = createCache({ get: async () => undefined, set: async () => {} })

/** With every network off, no input can cause a request to any host. */
async function openEngine() {
  const store = await openStore(memoryArea(), memoryArea())
  for (const chain of builtInChains) await store.chains.put({ ...chain, enabled: false })
  await store.safes.put(added)
  await store.sites.put({ id: origin, safe: added.id, chainId: 1 } as any)
  return createEngine(store, {
    origin,
    cache,
  } as any)
}

export async function openReaders() {
  const engine = await openEngine()

  const review = (payload, request?: string, methods?) =>
    reviewSignable(engine, {
      signable: { chainId: 1, safe, safeVersion: '1.4.1', payload },
      request,
      methods,
      depth: 'stored',
    })

  async function reviewShared(text: string) {
    const shared = readShared(text, builtInChains)
    return 'pointer' in shared ? shared : review((await examineShared(shared, {})).proposal.payload)
  }

  /** Reviews the request that `work` opens, and says yes with a stand-in result. */
  async function reviewing(work: () => Promise<unknown>) {
    let stop = () => {}
    const crashed = new Promise((_, reject) => {
      stop = engine.store.subscribe(async ({ table, id, row }: any) => {
        if (table !== 'requests' || row?.state.step !== 'review') return
        try {
          if (row.ask.calls || row.ask.message)
            await review(draftRequest(engine, { request: id, choices: {} }).signable.payload, id)
          answerRequest(engine, id, { result: '0x' })
        } catch (error) {
          reject(new Error(`The review failed: ${error.stack}`))
        }
      })
    })
    try {
      return await Promise.race([work(), crashed])
    } finally {
      stop()
      for (const { id } of engine.store.requests.all()) await engine.store.requests.remove(id)
    }
  }

  return {
    page: (body: string) =>
      reviewing(() =>
        handleCall(
          { engine, id: randomId(), asker: { via: 'dapp', origin }, site: () => siteOf(engine, origin) },
          body,
        ),
      ),
    app(text: string) {
      const request = readEnvelope(parseJson(text))
      if (typeof request === 'string') throw new CodedError(codes.invalidRequest, request)
      const input = {
        id: randomId(),
        origin,
        safe: added.id,
        method: request.method,
        params: paramsToJson(request.params),
      }
      return reviewing(() => handleAppMessage(engine, input))
    },
    file: (text: string) => inspect(Buffer.from(text)),
    link(text: string) {
      const { payload, context } = readLink(text)
      return review(payload, undefined, context?.methods)
    },
    /** A new owner's link, as `inspect` and the extension read it. */
    async 'key proof'(text: string) {
      await inspect(Buffer.from(text))
      return addProof(engine, { text, asked: { chainId: 1, safe, owner: newOwner.address } })
    },
    'carried proofs': (json: string) => carriedProofs(engine, readProposal(parseJson(json))),
    /** A link or JSON of another tool. */
    foreign: reviewShared,
    /** Damage inside a link, which its encoding would otherwise hide from the reader behind it. */
    'deflated content': (json: string) => reviewShared(deflatedLink(json)),
    'eternal content': (json: string) => reviewShared(eternalLink(`eth:${safe}`, json)),
    'named proposal'(text: string) {
      const { payload, context } = readProposal(parseJson(text))
      return review(payload, undefined, context?.methods)
    },
    /** A descriptor or a library, and then a call that it may word. */
    async library(text: string) {
      const own = await openEngine()
      await importLibrary(own, { text })
      const payload = { kind: 'transaction', transaction: toTransaction(describedCall, 0n) } as const
      return reviewSignable(own, {
        signable: { chainId: 1, safe, safeVersion: '1.4.1', payload },
        depth: 'stored',
      })
    },
    /** What an owner has signed, so that damage gets past the signature. With no consent, no node is asked. */
    async team(text: string) {
      const json = parseTeamJson(text)
      const signature = await teamSigner.signMessage({ message: readTeam(json).statement })
      return previewTeamFile(engine, { text: writeTeamFile(json, teamSigner.address, signature) })
    },
    backup: async (text: string) => restoreBackup(await openEngine(), { text }),
    /** A delegate call to MultiSend, and then the same bytes as a plain call. */
    async 'call data'(text: string) {
      const digits = text.slice(2).replace(/[^\da-f]/g, '')
      const data = `0x${digits.slice(digits.length % 2)}` as const
      for (const [to, operation] of [
        [multiSend, 1],
        [other, 0],
        [safe, 0],
      ] as const)
        await review({
          kind: 'transaction',
          transaction: toTransaction({ to, value: 0n, data, operation }, 0n),
        })
      decodeWith(readAbi('f(uint256[][][] a)\ng(bytes[] a)'), data)
    },
    /** A contract's address, and the data of a call to it. Some readers know a protocol only at its own address. */
    'contract call'(text: string) {
      const to = getAddress(text.slice(0, 42))
      return review({ kind: 'transaction', transaction: toTransaction(call(to, `0x${text.slice(44)}`), 0n) })
    },
    /** An ABI, or the address of a Safe. */
    'typed text'(text: string) {
      if (!text.includes('(') && !text.includes('{')) return parseLocator(text, builtInChains)
      if (readAbi(text).length === 0) throw invalid('It has no function.')
      return undefined
    },
  }
}
