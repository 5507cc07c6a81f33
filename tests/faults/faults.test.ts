// The main job, again and again, each time with one fault at a seeded step. The use cases, the store, the chain, the gateway and the
// wallet are real; the browser is not, so a worker's death is a store that stops writing and a wallet that stops hearing from it.
import fc from 'fast-check'
import { parseEther, parseGwei } from 'viem'
import { expect, test } from 'vitest'
import { executeProposals, reopenProposal } from '../../lib/wallet/proposals/executeProposals'
import { rejectOpenRequests } from '../../lib/wallet/requests/rejectRequests'
import { resume } from '../../lib/wallet/resume'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { look } from '../../lib/wallet/watch'
import { accounts, bob } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { openEngine, origin, setUpTeam, useChain } from '../chain/harness'
import { memoryArea } from '../support/memoryArea'
import { walletView } from './walletView'

const faults = [
  'worker killed',
  'browser restarted',
  'window closed',
  'node down',
  'node slow',
  'node stale',
  'node rubbish',
  'gateway down',
  'gateway stale',
  'gateway lying',
  'storage full',
  'nonce taken',
  'reorganisation',
  'wallet replaces',
] as const
const steps = fc.sample(fc.noBias(fc.nat(26)), {
  seed: 20261225,
  numRuns: Number(process.env.FLOWS ?? faults.length),
})

const chain = useChain()
const to = accounts[5]
const never = new Promise<never>(() => {})
const pause = () => new Promise((resolve) => setTimeout(resolve, 15))

test.each(steps.map((step, index) => [index, faults[index % faults.length], step] as const))(
  'flow %i: %s at write %i',
  async (_, fault, step) => {
    const { first: world, gateway } = await setUpTeam(chain, 'gateway')
    const { node, holder, safe, safeId } = world
    const start = await chain.client.snapshot()
    const wallet = await walletView(chain, bob)
    holder.around = ({ method }, proceed) =>
      method === 'eth_sendTransaction' ? wallet.prompt(proceed) : proceed()
    let [local, session] = world.storage
    let [writes, trouble, wasSigned, wasReorganised] = [0, 0, false, false]
    let answer: any
    let died = () => {}
    let death = new Promise<void>((resolve) => {
      died = resolve
    })
    let isDead = false

    function ask() {
      const asked = world.engine
      // The relay sends an unanswered call again, under the same id.
      world.call('eth_sendTransaction', [{ to, value: '0x1' }], origin, 'call').then((result) => {
        if (asked === world.engine && !isDead) answer = result
      })
    }

    async function strike() {
      if (fault === 'worker killed' || fault === 'browser restarted') {
        isDead = true
        world.engine.signerOf = () => ({ request: () => never })
        died()
        return never
      }
      if (fault === 'window closed') void rejectOpenRequests(world.engine, {})
      if (fault === 'nonce taken') await executeOutside(chain, safe, { to: safe })
      if (fault.startsWith('gateway')) gateway.mode = fault.split(' ')[1] as any
      if (fault === 'node slow') node.delay = 40
      trouble = 4
      if (fault === 'node down') node.intercept = () => (trouble-- > 0 ? 'drop' : undefined)
      if (fault === 'node rubbish') node.intercept = () => (trouble-- > 0 ? { result: '0x1234' } : undefined)
      if (fault === 'node stale')
        node.intercept = ({ method }) =>
          /Logs|Receipt|ByHash/.test(method) && trouble-- > 0
            ? { result: method === 'eth_getLogs' ? [] : null }
            : undefined
    }

    function beforeWrite() {
      if (isDead) return never
      if (fault === 'storage full' && trouble > 2 && trouble--) throw new Error('QUOTA_BYTES quota exceeded')
      return writes++ === step ? strike() : undefined
    }
    for (const area of [local, session]) area.beforeWrite = beforeWrite

    async function restart() {
      ;[local, session] = [
        memoryArea(local.items),
        memoryArea(fault === 'worker killed' ? session.items : {}),
      ]
      for (const area of world.storage.slice(0, 2) as any[]) area.beforeWrite = () => never
      world.engine = await openEngine(local, session)
      isDead = false
      death = never
      await resume(world.engine)
      // A restarted browser has no page left to answer. Its user asks again only if nothing was signed.
      if (
        fault === 'worker killed' ||
        !world.engine.store.proposals.all().some(({ signatures }) => signatures.length > 0)
      )
        answer ?? ask()
      else answer ??= 'gone'
    }

    /** What a patient user does next. Returns true when there is nothing left to do. */
    async function act() {
      const { engine } = world
      const proposal = engine.store.proposals.all().find(({ signatures }) => signatures.length > 0)
      expect(!wasSigned || Boolean(proposal), 'no signature is lost').toBe(true)
      wasSigned = Boolean(proposal)
      if (proposal && 'block' in proposal.status) return answer !== undefined || (await look(engine), false)
      if (!proposal && answer !== undefined) return true
      const isBusy = engine.store.activities.all().some(({ state }) => state.step !== 'failed')
      if (engine.store.requests.all().some(({ state }) => state.step === 'review') && !isBusy)
        await world.approve().catch(() => {})
      else if (proposal?.status.step === 'open') await execute(proposal.id)
      else if (proposal?.status.step === 'sending' && (await wallet.showsNothing()))
        await reopenProposal(engine, proposal).catch(() => {})
      await Promise.allSettled([look(engine), syncSafe(engine, { id: safeId })])
      return false
    }

    async function execute(id: string) {
      if (fault === 'wallet replaces') await chain.client.setAutomine(false)
      const before = await chain.client.snapshot()
      await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) }).catch(() => {})
      if (fault === 'reorganisation' && !wasReorganised) {
        // The transaction moves to a later block.
        const { input } = await chain.client.getTransaction({
          hash: (await chain.mined(world.proposal(id).status.hash)).transactionHash,
        })
        wasReorganised = true
        await chain.client.revert({ id: before })
        await chain.client.mine({ blocks: 1 + (step % 5) })
        if (step % 2) await look(world.engine)
        await chain.send(safe, input, 0n, bob)
      }
      if (fault === 'wallet replaces') {
        if (step % 2) await look(world.engine)
        const { input, nonce, gas } = await chain.client.getTransaction({
          hash: world.proposal(id).status.hash,
        })
        await chain.client.sendTransaction({
          account: bob,
          to: safe,
          data: input,
          nonce,
          gas,
          maxFeePerGas: parseGwei('90'),
          maxPriorityFeePerGas: parseGwei('80'),
        })
        await chain.client.mine({ blocks: 1 })
        await chain.client.setAutomine(true)
      }
    }

    ask()
    let isOver = false
    for (let turns = 0; turns < 300 && !isOver; turns++) {
      isOver = (await Promise.race([act(), death])) === true
      await (isDead ? pause().then(restart) : pause())
    }

    const paid = parseEther('100') - (await chain.client.getBalance({ address: safe }))
    expect(
      isOver,
      `every request is answered: ${JSON.stringify([session.items, local.items], ['step', 'state', 'status', ...Object.keys({ ...session.items, ...local.items }).filter((key) => /^(req|prop|act)/.test(key))])}`,
    ).toBe(true)
    expect(holder.count('eth_sendTransaction'), 'nothing is broadcast twice').toBeLessThanOrEqual(1)
    expect(paid).toBeLessThanOrEqual(1n)
    if (answer !== 'gone')
      expect(typeof answer === 'string', 'success if, and only if, it was paid').toBe(paid === 1n)
    if (typeof answer === 'string' && answer !== 'gone')
      expect((await chain.client.getTransactionReceipt({ hash: answer as any })).status).toBe('success')
    isDead = true
    await chain.client.revert({ id: start })
  },
)
