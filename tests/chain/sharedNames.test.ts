import { expect, test } from 'vitest'
import { allNetworks } from '../../lib/core/schemas'
import { readAddressBook, writeAddressBook } from '../../lib/formats/addressBook'
import { listContacts, saveContacts } from '../../lib/wallet/contacts'
import { answerRequest } from '../../lib/wallet/requests/answerRequest'
import { createBackup, restoreBackup } from '../../lib/wallet/treasury/backup'
import { accounts } from '../../sandbox/chain'
import { openEngine, setUp, useChain } from './harness'

const chain = useChain()
const address = accounts[6]
const everywhere = { chainId: allNetworks, address, name: 'Payroll' }

test('a name for all networks words a review, until the network has a name of its own', async () => {
  const world = await setUp(chain)
  async function review() {
    const asked = world.call('eth_sendTransaction', [{ to: address, value: '0xde0b6b3a7640000' }])
    const { request, headline, risks } = await world.reviewRequest()
    await answerRequest(world.engine, request, { result: '0x' })
    await asked
    return [headline, risks.map(({ code }) => code)]
  }
  expect(await review()).toEqual(['Send 1 ETH to 0x976E…0aa9', ['first-time']])
  await saveContacts(world.engine, { entries: [everywhere] })
  expect(await review()).toEqual(['Send 1 ETH to Payroll', []])
  await saveContacts(world.engine, { entries: [{ chainId: chain.id, address, name: 'Test payroll' }] })
  expect(await review()).toEqual(['Send 1 ETH to Test payroll', []])
})

test('it is exported for each network in use, as Safe{Wallet} needs, and comes back as one entry', () => {
  const own = { chainId: 10, address, name: 'Grants' }
  const csv = writeAddressBook([everywhere, own], [1, 10])
  expect(csv.trim().split(/\r?\n/).slice(1)).toEqual([
    `${address},Payroll,0`,
    `${address},Payroll,1`,
    `${address},Grants,10`,
  ])
  expect(readAddressBook(csv).entries).toEqual([everywhere, own])
  expect(readAddressBook(`address,name,chainId\n${address},Payroll,All`).entries).toEqual([everywhere])
})

test('it comes back from a backup', async () => {
  const [first, second] = [await openEngine(), await openEngine()]
  await saveContacts(first, { entries: [everywhere] })
  await restoreBackup(second, { text: await createBackup(first) })
  expect(await listContacts(second)).toEqual([everywhere])
})
