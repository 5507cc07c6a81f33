// Two owners do all that their screens offer, in a seeded random order, while wallets, node, chain and backend misbehave.
// Each payment has a recipient of its own and is of one wei, so the chain says how often it was made.
import { getAddress, keccak256, sliceHex, stringToHex } from 'viem'
import { afterAll, afterEach, expect, test } from 'vitest'
import { taskFor } from '../../lib/domain/proposals'
import { call } from '../../lib/safe/transactions'
import { safeOf } from '../../lib/wallet/engine'
import { cancelActivity } from '../../lib/wallet/proposals/activities'
import { discardProposal } from '../../lib/wallet/proposals/discardProposal'
import { executeProposals, reopenProposal } from '../../lib/wallet/proposals/executeProposals'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { rejectOpenRequests } from '../../lib/wallet/requests/rejectRequests'
import { resume } from '../../lib/wallet/resume'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { pollChain, pollQueue } from '../../lib/wallet/safes/pollSafe'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { connectSite } from '../../lib/wallet/sites/sites'
import { createBackup, restoreBackup } from '../../lib/wallet/treasury/backup'
import { createPlan, readOpenPlans, reviewStep } from '../../lib/wallet/treasury/plans'
import { look } from '../../lib/wallet/watch'
import { accounts, alice, bob, carol } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { post } from '../../sandbox/http'
import { refusal } from '../../sandbox/keyHolder'
import { openEngine, origin, setUpTeam, until, useChain } from '../chain/harness'
import { memoryArea } from '../support/memoryArea'

const chain = useChain()
const seeds = Array.from({ length: Number(process.env.SEQUENCES ?? 4) }, (_, index) => index)
const struck = new Set<string>()
const faults = [
  'a wallet errs after sending',
  'a wallet refuses',
  'a restart while in the wallet',
  'the user denies a transaction',
  'logs behind the state',
  'a reorganisation',
  'a co-owner takes the nonce',
  'a deleted proposal',
  'a restore',
  'a removal',
]

afterEach(() => chain.client.setAutomine(true))
afterAll(() => expect(faults.filter((fault) => !struck.has(fault))).toEqual([]))

function seeded(seed: number) {
  let draws = 0
  const below = (bound: number) =>
    Number(BigInt(keccak256(stringToHex(`${seed} ${draws++}`))) % BigInt(bound))
  return { below, pick: (items: any[]) => items[below(Math.max(1, items.length))] }
}

const ignoring = (work: Promise<unknown>) =>
  work.catch((error) => (error.kind && error.kind !== 'unexpected' ? undefined : Promise.reject(error)))

test.each(seeds)(
  'sequence %i pays nothing twice, tells no lie and loses no signature',
  { timeout: 240_000 },
  async (seed) => {
    const { below, pick } = seeded(seed)
    const threshold = 1 + (seed % 2)
    const { first, second, ledger } = await setUpTeam(chain, 'gateway', {}, { threshold })
    const { safe, safeId } = first
    const profiles: any[] = [first, second]
    const recipients: `0x${string}`[] = []
    const deniedTo = new Set<string>()
    const story: string[] = []
    const mine = (blocks = 1) => chain.client.mine({ blocks })
    const newRecipient = () => {
      recipients.push(getAddress(sliceHex(keccak256(stringToHex(`${safe} ${recipients.length}`)), 0, 20)))
      return recipients.at(-1)
    }

    function listen(profile) {
      profile.unsubscribe?.()
      profile.unsubscribe = profile.engine.store.subscribe(({ table, row }) => {
        if (table === 'proposals')
          for (const { owner } of row?.signatures ?? []) profile.signed.add(`${row.id} ${owner}`)
        const error = table === 'requests' && row?.asker.via === 'dapp' && row.state.error
        if (error && (error.code === 4001 || /was replaced/.test(error.message)))
          deniedTo.add(row.ask.calls[0].to)
      })
    }
    const forget = (profile, id = '') => {
      profile.signed = new Set([...profile.signed].filter((key: string) => !key.startsWith(id)))
    }
    for (const [index, profile] of profiles.entries()) {
      Object.assign(profile, { owner: [alice, bob][index], signed: new Set() })
      listen(profile)
      profile.node.intercept = async (asked) => {
        if (!profile.isLagging || !['eth_getLogs', 'eth_getTransactionReceipt'].includes(asked.method))
          return undefined
        const [head, { result }]: any = await Promise.all([
          chain.client.getBlockNumber(),
          post(chain.url, asked),
        ])
        const isOld = (item) => !item || BigInt(item.blockNumber) < head
        if (![result].flat().every(isOld)) struck.add('logs behind the state')
        return { result: Array.isArray(result) ? result.filter(isOld) : isOld(result) ? result : null }
      }
    }

    /** The old worker keeps the old storage, so nothing that it still does is seen. */
    async function restart(profile) {
      const [local, session, cacheStore, archive] = profile.storage
      profile.storage = [
        memoryArea(local.items),
        memoryArea(below(2) ? session.items : {}),
        cacheStore,
        archive,
      ]
      profile.engine = await openEngine(...profile.storage)
      listen(profile)
      await resume(profile.engine)
      await until(() => profile.engine.store.activities.all().every(({ state }) => state.step === 'failed'))
    }

    async function inWallet(profile, act: () => Promise<unknown>) {
      const mood = below(6)
      const onSend = (behave) => {
        profile.holder.around = ({ method }, proceed) =>
          method === 'eth_sendTransaction' ? behave(proceed) : proceed()
      }
      let hang = () => {}
      const hung = new Promise<string>((resolve) => {
        hang = () => resolve('hung')
      })
      if (mood === 0)
        onSend(() => (struck.add('a wallet refuses'), Promise.reject(refusal(4001, 'User rejected'))))
      if (mood === 1 || mood === 2)
        onSend(async (proceed) => {
          await proceed()
          struck.add('a wallet errs after sending')
          throw mood === 1 ? refusal(-32603, 'Internal JSON-RPC error.') : refusal(-32000, 'already known')
        })
      if (mood === 3) onSend((proceed) => proceed().then(() => new Promise(() => hang())))
      if ((await Promise.race([ignoring(act()), hung])) === 'hung') {
        struck.add('a restart while in the wallet')
        await restart(profile)
      }
      profile.holder.around = undefined
    }

    const catchUp = async ({ engine }) => {
      await look(engine)
      await Promise.all([pollChain(engine, safeId), pollQueue(engine, safeId, { isPolling: false })])
    }
    const proposalsOf = ({ engine }, ...steps: string[]) =>
      engine.store.proposals.all().filter(({ status }) => steps.includes(status.step))

    async function doTask(profile) {
      const { engine, owner } = profile
      const signer = profile.signer(owner)
      const { state } = safeOf(engine, safeId)
      const isNext = ({ payload }) => payload.transaction.nonce === state.nonce
      const open = proposalsOf(profile, 'open').filter((each) => taskFor(each, state, [owner]))
      const proposal = open.find(isNext) ?? pick(open)
      if (!proposal) return
      const { id } = proposal
      await inWallet(profile, () =>
        isNext(proposal) && proposal.signatures.length + 1 >= threshold
          ? executeProposals(engine, { ids: [id], signer })
          : signProposal(engine, { id, signer }),
      )
    }

    async function review(profile) {
      const { engine, owner } = profile
      if (!engine.store.requests.all().some(({ state }) => state.step === 'review')) return
      const isIdle = proposalsOf(profile, 'open', 'sending', 'sent').length === 0
      await inWallet(profile, () =>
        profile.approve(threshold === 1 && (isIdle || below(2)) ? 'execute' : 'sign', {}, owner),
      )
      for (const { id } of profile.engine.store.activities.all()) await cancelActivity(profile.engine, { id })
    }

    const actions = {
      async askAndReview(profile) {
        const count = profile.engine.store.requests.all().length
        profile.call('eth_sendTransaction', [{ to: newRecipient(), value: '0x1' }])
        await until(() => profile.engine.store.requests.all().length > count)
        await review(profile)
      },
      async payPlanStep(profile) {
        const { engine } = profile
        const unpaid = async () =>
          (await readOpenPlans(engine)).flatMap(({ id, steps }) =>
            steps.flatMap(({ standing }, index) => (standing === 'unpaid' ? { id, index } : [])),
          )
        const steps = () => [0, 1].map(() => ({ safe: safeId, calls: [call(newRecipient(), '0x', 1n)] }))
        if ((await unpaid()).length === 0) await createPlan(engine, { title: 'Payroll', steps: steps() })
        await reviewStep(engine, (await unpaid())[0])
        await review(profile)
      },
      review,
      doTask,
      catchUp,
      restart,
      mine: () => mine(),
      closeWindow: ({ engine }) => rejectOpenRequests(engine, {}),
      async deny(profile) {
        for (const { id } of proposalsOf(profile, 'sending', 'sent')) {
          struck.add('the user denies a transaction')
          await ignoring(reopenProposal(profile.engine, { id }))
        }
      },
      async discard(profile) {
        const id = pick(proposalsOf(profile, 'open'))?.id
        if (id) await ignoring(discardProposal(profile.engine, { id }).then(() => forget(profile, id)))
      },
      lag(profile) {
        profile.isLagging = !profile.isLagging
      },
      async reorganise(profile) {
        const snapshot = await chain.client.snapshot()
        const count = (step) => proposalsOf(profile, step).length
        await catchUp(profile)
        const before = [count('executed'), count('replaced')]
        await mine()
        await catchUp(profile)
        // A site is answered at the first block, so a "replaced" that is later undone is a known limit.
        if (count('executed') === before[0] || count('replaced') > before[1]) return
        await chain.client.revert({ id: snapshot })
        await mine(2)
        struck.add('a reorganisation')
      },
      async coOwner(profile) {
        await mine()
        await chain.client.setAutomine(true)
        await executeOutside(chain, safe, { to: accounts[6] }, [alice, carol])
        await chain.client.setAutomine(false)
        if (proposalsOf(profile, 'open').length > 0) struck.add('a co-owner takes the nonce')
        await catchUp(profile)
      },
      async deleteAtBackend(profile) {
        const { hash } =
          pick(proposalsOf(profile, 'open').filter(({ sharing }) => sharing.step === 'listed')) ?? {}
        if (ledger.transactions.delete(hash)) struck.add('a deleted proposal')
      },
      async backUpOrRestore(profile) {
        if (profile.backup) {
          await restoreBackup(profile.engine, { text: profile.backup })
          struck.add('a restore')
        }
        if (!profile.backup || below(2)) profile.backup = await createBackup(profile.engine)
      },
      async removeAndAdd({ engine, ...profile }) {
        await removeSafe(engine, { id: safeId })
        profile.signed.clear()
        await addSafe(engine, { chainId: chain.id, safe })
        await connectSite(engine, { origin, safe: safeId })
        struck.add('a removal')
      },
    }
    const common = [
      'askAndReview',
      'payPlanStep',
      'doTask',
      'doTask',
      'doTask',
      'catchUp',
      'mine',
      'reorganise',
    ]
    const deck = [...Object.keys(actions), ...common]

    async function check() {
      for (const address of recipients) {
        const paid = await chain.client.getBalance({ address })
        expect(paid, `${address} after ${story.join(', ')}`).toBeLessThanOrEqual(
          deniedTo.has(address) ? 0n : 1n,
        )
      }
      for (const { engine, signed } of profiles)
        for (const [id, owner] of [...signed].map((key: string) => key.split(' ')))
          expect(
            (await engine.store.proposals.find(id))?.signatures.map((each) => each.owner),
            story.join(', '),
          ).toContain(owner)
    }

    await chain.client.setAutomine(false)
    for (let step = 0; step < 60; step++) {
      const [name, index] = [pick(deck), below(3) ? 0 : 1]
      story.push(`${name} ${index}`)
      await actions[name](profiles[index])
    }
    await check()
    // Then both do all that Shards still offers them.
    for (let round = 0; round < 5; round++)
      for (const profile of profiles) {
        await mine()
        await catchUp(profile)
        await review(profile)
        await doTask(profile)
      }
    await mine()
    await check()
    const balances = await Promise.all(recipients.map((address) => chain.client.getBalance({ address })))
    expect(balances).toContain(1n)
  },
)
