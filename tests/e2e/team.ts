// A treasury on a local chain with Ethereum's id, so that its tokens stand at the addresses that have icons.
import { expect } from '@playwright/test'
import { type Address, getAddress, keccak256, stringToHex, zeroAddress } from 'viem'
import { builtInChains } from '../../lib/core/chains'
import { draftSignable } from '../../lib/domain/draftSignable'
import { recommendedNonce } from '../../lib/domain/proposals'
import { startGateway } from '../../sandbox/backend/gateway'
import { createLedger } from '../../sandbox/backend/ledger'
import { configure, launch } from '../../sandbox/browser'
import { alice, bob, carol, startChain } from '../../sandbox/chain'
import { startKeyHolder } from '../../sandbox/keyHolder'
import type { Sandbox } from '../../sandbox/sandbox'
import { approve, ether, fn, pay, swap, usd } from '../chain/thefts/calls'
import { cloneToken } from '../support/cloneToken'
import { protocols } from '../support/protocols'
import { accepting } from './owner'

export const usdc = '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48'
export const dai = '0x6B175474E89094C44Da98b954EedeAC495271d0F'

export const addressOf = (name: string) => getAddress(keccak256(stringToHex(name)).slice(0, 42))

/** 97,250.5 USDC in all. */
export const salaries = {
  'Engineering lead': 12_500,
  'Protocol engineer': 11_000,
  'Front-end engineer': 9_400,
  'Security retainer': 15_000,
  Design: 7_800,
  Community: 4_200,
  'Legal counsel': 9_000,
  Bookkeeping: 2_750.5,
  Infrastructure: 6_100,
  Research: 8_300,
  Support: 3_900,
  Operations: 7_300,
}

export const payroll = Object.entries(salaries).map(([name, amount]) =>
  pay(usdc, addressOf(name), usd(amount)),
)

export async function startTeam(sandbox: Sandbox, using) {
  const chain: Awaited<ReturnType<typeof startChain>> = await using(startChain(1))
  await Promise.all([cloneToken(chain, usdc), cloneToken(chain, dai, chain.dai)])
  const mint = (token, to, amount) => chain.send(token, fn(token, 'mint(address,uint256)', to, amount).data)
  const { Pool, Router } = await protocols()
  const pool = await chain.deploy(Pool)
  const router = await chain.deploy(Router, [zeroAddress, pool, zeroAddress, zeroAddress, 0n])
  await mint(usdc, pool, usd(1e8))
  await mint(dai, pool, ether(1e8))
  const gateway = await using(startGateway(createLedger({ ...chain, usdc, dai })))

  async function createSafe(dollars: number) {
    const safe = await chain.createSafe({ isFunded: false })
    await chain.send(safe, undefined, ether(100))
    await mint(usdc, safe, usd(dollars))
    return safe
  }

  /** One owner's browser, with the Safes and the team's names. */
  async function browserOf(owner: Address, safes: Record<string, Address>) {
    const [browser, holder] = await Promise.all([
      using(launch()),
      using(startKeyHolder({ 1: chain.url }, [owner])),
    ])
    browser.context.setDefaultTimeout(25_000)
    await configure(browser, sandbox)
    await browser.command('saveChain', {
      ...(await browser.rows('chains')).find(({ id }) => id === 31337),
      enabled: false,
    })
    await browser.command('saveSettings', { gatewayUrl: gateway.url })
    await browser.command('saveChain', {
      ...builtInChains[0],
      rpcUrls: [chain.url],
      keyedRpcUrl: undefined,
      serviceUrl: undefined,
      backend: 'gateway',
    })
    const names = [
      [alice, 'Finance'],
      [bob, 'Founder'],
      [carol, 'Board seat'],
      [router, 'Exchange'],
      ...Object.keys(salaries).map((name) => [addressOf(name), name]),
    ]
    await browser.command('saveContacts', {
      entries: names.map(([address, name]) => ({ chainId: 1, address, name })),
    })
    for (const [name, safe] of Object.entries(safes))
      await browser.command('addSafe', { chainId: 1, safe, name })
    await browser.command('connectWallet', { wallet: 'rpc', url: holder.url })
    for (const page of browser.context.pages()) if (page.url().endsWith('/app-host.html')) await page.close()
    const signer = { connection: `rpc:${holder.url}`, account: owner }
    const shared = (id: string) => async () =>
      (await browser.rows('proposals'))
        .find((each) => each.id === id)
        .signatures.every(({ shared }) => shared)

    return {
      ...browser,
      holder,
      /** Signs first, through the commands that the review sends, and gives the proposal's id. */
      async propose(address: Address, calls, nonce?: bigint) {
        const safe = (await browser.rows('safes')).find((each) => each.safe === address)
        const request = await browser.command('requestTransaction', { safe: safe.id, calls, nonce })
        const signable = draftSignable(safe, { kind: 'transaction', calls } as any, {
          nonce: nonce ?? recommendedNonce(await browser.rows('proposals'), safe),
        })
        const input = { request, signable, action: { kind: 'sign', signer } }
        const id = await accepting(browser, { signable, request }, 'propose', input)
        await expect.poll(shared(id)).toBe(true)
        return id
      },
      async sign(id: string) {
        await browser.command('signProposal', { id, signer })
        await expect.poll(shared(id)).toBe(true)
      },
      async sync() {
        for (const { id } of await browser.rows('safes')) await browser.command('syncQueue', { id })
      },
    }
  }

  const sale = (to: Address) => [
    approve(usdc, router, usd(250_000)),
    swap(router, usd(250_000), [usdc, dai], to),
  ]
  return { chain, gateway, createSafe, browserOf, sale, mint }
}
