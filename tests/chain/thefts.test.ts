// Each theft stands beside an honest twin. Both are reviewed with and without eth_simulateV1, and then run.
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { alice } from '../../sandbox/chain'
import { startKeyHolder } from '../../sandbox/keyHolder'
import { startNodeProxy } from '../support/nodeProxy'
import { useChain } from './harness'
import { approvals } from './thefts/approvals'
import { control } from './thefts/control'
import { delayed } from './thefts/delayed'
import { flows } from './thefts/flows'
import { messages } from './thefts/messages'
import { nested } from './thefts/nested'
import { payments } from './thefts/payments'
import { type Bench, reviewAct, saveProfile } from './thefts/reviewAct'
import { runAct } from './thefts/runAct'
import { buildScene, type Scene } from './thefts/scene'
import { settings } from './thefts/settings'
import type { Act, Theft } from './thefts/theft'

const chain = useChain()
const otherChain = useChain(31338)
const subjects = { settings, payments, approvals, flows, control, delayed, messages, nested }
const nodeNames = ['with eth_simulateV1', 'without eth_simulateV1']

let scene: Scene
let bench: Bench
let servers: { close(): unknown }[] = []

beforeAll(async () => {
  scene = await buildScene(chain, otherChain)
  const [plainNode, wallet] = await Promise.all([
    startNodeProxy(chain.url),
    startKeyHolder({ [chain.id]: chain.url }, [alice]),
  ])
  plainNode.intercept = ({ method }) =>
    method === 'eth_simulateV1' ? { error: { code: -32601, message: 'Method not found' } } : undefined
  bench = { nodes: [chain.url, plainNode.url], profile: await saveProfile(scene, wallet.url, otherChain) }
  servers = [plainNode, wallet]
})

afterAll(() => Promise.all(servers.map((server) => server.close())))

async function play(make: Theft['harmful']) {
  const made = make(scene)
  const act: Act = 'to' in made ? { call: made } : made
  const id = await chain.client.snapshot()
  try {
    const reviews = await reviewAct(scene, act, bench)
    const { reverts, pays } = await runAct(scene, act, reviews[0].transaction)
    expect.soft(reverts, 'the chain refuses it').toBe(act.reverts ?? false)
    return { reviews, pays, reverts }
  } finally {
    await chain.client.revert({ id })
  }
}

const told = ({ headline, risks, titles }, node: number) =>
  `${nodeNames[node]}: “${headline}” ${risks.map((risk, index) => `[${risk}: ${titles[index]}]`).join(' ')}`

describe.each(Object.entries(subjects))('%s', (_, thefts) => {
  describe.each(thefts.map((theft) => [theft.name, theft] as const))('%s', (_, theft) => {
    test('is flagged for the right reason', async () => {
      const { reviews, pays } = await play(theft.harmful)
      expect.soft(pays, 'the thief is richer').toBe(theft.pays ?? false)
      for (const [node, review] of reviews.entries()) {
        const hasStandIn = node === 1 && theft.withoutLogs?.some((risk) => review.risks.includes(risk))
        const missed = hasStandIn ? [] : theft.risks.filter((risk) => !review.risks.includes(risk))
        expect.soft(missed, `missed ${told(review, node)}`).toEqual([])
      }
    })

    test('has an honest twin that raises nothing grave', async () => {
      const { reviews, pays, reverts } = await play(theft.honest)
      const untrue = [...theft.risks, 'caution call-no-code', ...(reverts ? [] : ['caution would-fail'])]
      expect.soft(pays, 'the thief is richer').toBe(false)
      for (const [node, review] of reviews.entries()) {
        const alarms = review.risks.filter((risk) => risk.startsWith('grave') || untrue.includes(risk))
        expect.soft(alarms, `false alarm ${told(review, node)}`).toEqual([])
      }
    })
  })
})
