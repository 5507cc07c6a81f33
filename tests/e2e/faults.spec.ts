// The main job in the built extension, each time with one fault. It strikes while a seeded one of the worker's requests to the
// node or the wallet is held open, and so in the middle of a step. The user then carries on with the buttons that there are.
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { parseEther, parseGwei } from 'viem'
import { startGateway } from '../../sandbox/backend/gateway'
import { createLedger } from '../../sandbox/backend/ledger'
import { launch } from '../../sandbox/browser'
import { accounts, bob } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { walletView } from '../faults/walletView'
import { startNodeProxy } from '../support/nodeProxy'
import { call, connectedPage, expect, test } from './fixtures'

const faults = [
  'worker killed',
  'window closed',
  'browser restarted',
  'tab closed',
  'storage full',
  'nonce taken',
  'reorganisation',
  'wallet replaces',
  'node down',
  'node slow',
  'node stale',
  'node rubbish',
  'gateway down',
  'gateway slow',
  'gateway stale',
  'gateway lying',
] as const

/** In a flow with no fault, the wallet broadcasts at about step 36, and the receipt is read at about this one. */
const lastStep = 40
const steps = fc.sample(fc.noBias(fc.nat(lastStep)), {
  seed: 20261225,
  numRuns: Number(process.env.FLOWS ?? 3),
})

const fillStorage = `{
  const areas = [chrome.storage.local, chrome.storage.session]
  const real = areas.map((area) => area.set)
  for (const area of areas) area.set = () => Promise.reject(new Error('QUOTA_BYTES quota exceeded'))
  setTimeout(() => areas.forEach((area, index) => { area.set = real[index] }), 1500)
}`

for (const [index, step] of steps.entries()) {
  const fault = faults[index % faults.length]
  test(`flow ${index}: ${fault} at step ${step}`, async ({
    sandbox: { chain, signerPage },
    setUp,
    using,
  }) => {
    const start = await chain.client.snapshot()
    await using({
      close: () => chain.client.setAutomine(true).then(() => chain.client.revert({ id: start })),
    })
    const [node, gateway] = await Promise.all([
      using(startNodeProxy(chain.url)),
      using(startGateway(createLedger(chain))),
    ])
    const world = await setUp({
      chain: { backend: 'gateway', rpcUrls: [node.url] },
      settings: { gatewayUrl: gateway.url },
    })
    const { holder, safe } = world
    let { browser } = world
    const dapp = await connectedPage(world, signerPage.url)
    let [seen, trouble, wasStruck, isAskerGone] = [0, 0, false, false]
    let striking: Promise<unknown> = Promise.resolve()
    const wallet = await walletView(chain, bob)
    const sent: `0x${string}`[] = []

    async function strike() {
      wasStruck = true
      trouble = 6
      isAskerGone = fault === 'tab closed' || fault === 'browser restarted'
      if (fault === 'worker killed') await browser.killWorker()
      if (fault === 'window closed') await (await browser.approval()).close()
      if (fault === 'tab closed') await dapp.close()
      if (fault === 'storage full') await browser.worker.evaluate(fillStorage)
      if (fault === 'nonce taken') await executeOutside(chain, safe, { to: safe })
      if (fault === 'node slow') node.delay = 300
      if (fault.startsWith('gateway')) gateway.mode = fault.split(' ')[1] as any
      if (fault === 'browser restarted') {
        await browser.close({ keepProfile: true })
        browser = await using(launch({ profile: browser.profile }))
      }
    }

    /** The transaction that the wallet sent is mined under another hash, some blocks later. */
    async function supersede(hash: `0x${string}`, before: `0x${string}`) {
      wasStruck = true
      const { input: data, nonce, gas } = await chain.client.getTransaction({ hash })
      if (fault === 'reorganisation') {
        // A revert leaves anvil's pool alone, so a transaction that was still in it would be mined afterwards.
        await chain.client.mine({ blocks: 1 })
        await chain.client.revert({ id: before })
        await chain.client.mine({ blocks: 1 + (step % 4) })
      }
      striking = sleep(step * 80).then(async () => {
        await chain.client.sendTransaction({
          account: bob,
          to: safe,
          data,
          nonce,
          gas,
          maxFeePerGas: parseGwei('90'),
          maxPriorityFeePerGas: parseGwei('80'),
        })
        await chain.client.mine({ blocks: 1 })
      })
    }

    const isOfTheChain = fault === 'reorganisation' || fault === 'wallet replaces'
    /** Polls make the count vary, so a fault that is still to come strikes at the receipt. */
    function nextStep(isLast = false) {
      if (isOfTheChain || wasStruck || (seen++ !== step && !isLast)) return undefined
      striking = strike()
      return striking
    }
    node.intercept = async ({ method }) => {
      await nextStep(method === 'eth_getTransactionReceipt')
      if (fault === 'node stale' && /Logs|Receipt|ByHash/.test(method) && trouble-- > 0)
        return { result: method === 'eth_getLogs' ? [] : null }
      if (fault === 'node down' && trouble-- > 0) return 'drop'
      return fault === 'node rubbish' && trouble-- > 0 ? { result: '0x1234' } : undefined
    }
    async function broadcast(proceed: () => Promise<`0x${string}`>) {
      await nextStep()
      const before = await chain.client.snapshot()
      // anvil answers before it has mined by itself, so these flows do their own mining.
      if (isOfTheChain) await chain.client.setAutomine(false)
      const hash = await proceed()
      sent.push(hash)
      await (isOfTheChain ? supersede(hash, before) : nextStep())
      return hash
    }
    holder.around = async ({ method }, proceed) => {
      if (method === 'eth_sendTransaction') return wallet.prompt(() => broadcast(proceed))
      await nextStep()
      return proceed().finally(nextStep)
    }

    let answer: any
    call(dapp, 'eth_sendTransaction', [{ to: accounts[5], value: '0x1' }]).then(
      (result) => (answer = result),
      () => {},
    )

    // Straight from storage, since asking the worker would wake it.
    async function stored() {
      const items: any = await browser.control.evaluate(
        'Promise.all([chrome.storage.local.get(), chrome.storage.session.get()]).then((both) => Object.assign(...both))',
      )
      // A removed row is null for a moment.
      const rows = (table: string): any[] =>
        Object.keys(items).flatMap((key) => (key.startsWith(`${table}/`) ? (items[key] ?? []) : []))
      return { proposals: rows('proposals'), requests: rows('requests') }
    }

    let wasSigned = false
    /** What a patient user does next. Returns true when there is nothing left to do. */
    async function act() {
      const { proposals, requests } = await stored()
      const proposal = proposals.find(({ signatures }) => signatures.length > 0)
      expect(!wasSigned || Boolean(proposal), 'no signature is lost').toBe(true)
      wasSigned = Boolean(proposal)
      const isAnswered = (answer || isAskerGone) && requests.every(({ state }) => 'at' in state)
      if (isAnswered && (!proposal || 'block' in proposal.status)) return true

      const review = browser.context.pages().find((page) => /approval\.html|#\/proposals/.test(page.url()))
      if (!review && proposal) await browser.open(`app-host.html#/proposals/${proposal.id}`)
      // The user looks in the wallet after Shards has asked, and before saying that it has nothing.
      const denial = 'My wallet has no such transaction'
      const isAsked = await review
        ?.getByRole('button', { name: denial })
        .isVisible()
        .catch(() => false)
      if (isAsked) await striking
      await review
        ?.getByRole('button', {
          name: isAsked && (await wallet.showsNothing()) ? denial : /^(Sign|Execute)$/,
        })
        .click({ timeout: 200 })
        .catch(() => {})
      return false
    }

    const deadline = Date.now() + 60_000
    for (let isOver = false; !isOver; await sleep(50)) {
      await striking
      if (Date.now() > deadline) expect(await stored(), 'every request is answered').toBeUndefined()
      // The browser can go in the middle of a look.
      isOver = await act().catch((error) =>
        fault === 'browser restarted' && !error.matcherResult ? false : Promise.reject(error),
      )
    }

    const paid = parseEther('100') - (await chain.client.getBalance({ address: safe }))
    const [outcome] = (await stored()).proposals.map(({ status }) => status)
    expect(wasStruck, 'the fault came').toBe(true)
    expect(sent.length, 'nothing is broadcast twice').toBeLessThanOrEqual(1)
    expect(outcome?.step === 'executed', 'Shards says "executed" if, and only if, it was paid').toBe(
      paid === 1n,
    )
    if (!['window closed', 'nonce taken', 'storage full'].includes(fault) && !isAskerGone)
      expect(paid, 'the job gets done').toBe(1n)
    if (isAskerGone) return
    expect(typeof answer === 'string', 'the site hears of success if, and only if, it was paid').toBe(
      paid === 1n,
    )
    if (paid === 1n)
      expect((await chain.client.getTransactionReceipt({ hash: answer })).status).toBe('success')
  })
}
