import { parseEther, zeroAddress, zeroHash } from 'viem'
import { describe, expect, test } from 'vitest'
import {
  apes,
  clerk,
  fork,
  friend,
  reviewCall,
  reviewTyped,
  safe,
  thief,
  weth,
} from '../support/offlineSources'
import { callOf, seaport } from '../support/protocolSdks'

const { ItemType, CROSS_CHAIN_SEAPORT_V1_6_ADDRESS: address } = seaport
const item = (itemType, token, id, amount, recipient?) => ({
  itemType,
  token,
  identifierOrCriteria: String(id),
  startAmount: String(amount),
  endAmount: String(amount),
  ...(recipient && { recipient }),
})
const ape = (id, to?) => item(ItemType.ERC721, apes, id, 1, to)
const eth = (amount: string, to) => item(ItemType.NATIVE, zeroAddress, 0, parseEther(amount), to)
const wrapped = (amount: string, to?) => item(ItemType.ERC20, weth, 0, parseEther(amount), to)
const order = (offer, consideration, offerer = safe) => ({
  offerer,
  zone: zeroAddress,
  offer,
  consideration,
  orderType: 0,
  startTime: 0,
  endTime: 1893456000,
  zoneHash: zeroHash,
  salt: 1,
  conduitKey: zeroHash,
  counter: 0,
  totalOriginalConsiderationItems: consideration.length,
})
const domain = (verifyingContract = address) => ({
  name: 'Seaport',
  version: '1.6',
  chainId: 1,
  verifyingContract,
})
const sign = (message, at?) =>
  reviewTyped({
    domain: domain(at),
    types: seaport.EIP_712_ORDER_TYPE,
    primaryType: 'OrderComponents',
    message,
  })
const send = (name, args, value = 0n) => reviewCall(callOf(address, seaport.SeaportABI, name, args, value))
const listing = order([ape(7)], [eth('8.75', safe), eth('0.25', clerk), eth('1', fork)])

describe("the Safe's own orders", () => {
  test('a listing with a fee and a royalty is ordinary, and names everyone', async () => {
    const { headline, warnings, lines, source } = await sign(listing)
    expect([headline, warnings, source]).toEqual([
      'Offer to sell APE #7 for 8.75 ETH on Seaport',
      [],
      'Shards',
    ])
    expect(lines).toEqual(
      expect.arrayContaining([`To: ${clerk}`, 'Amount: 0.25 ETH', `To: ${fork}`, 'Amount: 1 ETH']),
    )
    expect((await sign(listing, fork)).headline).toBe('Offer to sell APE #7 for 8.75 ETH on 0x3333…3333')
  })

  test('a bid and a private sale are ordinary', async () => {
    expect(await sign(order([wrapped('2')], [ape(7, safe), wrapped('0.05', clerk)]))).toMatchObject({
      headline: 'Offer to buy APE #7 for 2 WETH on Seaport',
      warnings: [],
    })
    expect((await sign(order([ape(7)], [eth('1', safe), ape(7, clerk)]))).warnings).toEqual([])
  })

  test.each([
    ['nothing', order([ape(7)], []), 'unclaimed'],
    ['one wei', order([ape(7)], [eth('0.000000000000000001', safe)]), 'unclaimed'],
    ['a price that falls to nothing', order([ape(7)], [{ ...eth('9', safe), endAmount: '0' }]), 'unclaimed'],
    ['a part of what it gives', order([wrapped('100')], [wrapped('1', safe)]), 'unclaimed'],
    ['a price that goes to a stranger', order([ape(7)], [eth('1', safe), eth('9', thief)]), 'diverted'],
    [
      'fees that add up to the price',
      order([ape(7)], [eth('1', safe), ...Array(9).fill(eth('1', thief))]),
      'diverted',
    ],
    ['an NFT that goes to a stranger', order([wrapped('2')], [ape(7, thief)]), 'diverted'],
  ])('an order for %s is grave, signed or validated', async (_, terms, code) => {
    expect((await sign(terms)).warnings).toContain(`grave ${code}`)
    expect((await send('validate', [[{ parameters: terms, signature: '0x' }]])).warnings).toContain(
      `grave ${code}`,
    )
  })

  test('an order that cannot be read hides no other in its bulk order', async () => {
    const tree = seaport.getBulkOrderTree([order([ape(8)], []), order([], [item(9, apes, 0, 1, safe)])])
    const message = { tree: tree.getDataToSign() }
    const { warnings } = await reviewTyped({
      domain: domain(),
      types: tree.types,
      primaryType: 'BulkOrder',
      message,
    })
    expect(warnings).toEqual(['grave unclaimed'])
  })

  test('every order of a bulk order is shown and judged', async () => {
    const tree = seaport.getBulkOrderTree([listing, listing, order([ape(8)], [])])
    const { headline, calls, warnings } = await reviewTyped({
      domain: domain(),
      types: tree.types,
      primaryType: 'BulkOrder',
      message: { tree: tree.getDataToSign() },
    })
    expect([headline, calls[0].calls[2].text, warnings]).toEqual([
      'Make 3 offers on Seaport',
      'Offer to give APE #8 for nothing',
      ['grave unclaimed'],
    ])
  })
})

describe("filling others' orders", () => {
  const sale = order([ape(7)], [eth('9.75', friend), eth('0.25', clerk)], friend)
  const advanced = (parameters, numerator = 1, denominator = 1) => ({
    parameters,
    numerator,
    denominator,
    signature: '0x',
    extraData: '0x',
  })
  const basic = {
    ...sale,
    offererConduitKey: zeroHash,
    fulfillerConduitKey: zeroHash,
    totalOriginalAdditionalRecipients: 1,
    signature: '0x',
    additionalRecipients: [{ amount: parseEther('0.25'), recipient: clerk }],
  }

  test('a purchase costs the price and the fees together, in every form', async () => {
    const terms = {
      ...basic,
      basicOrderType: 4 * seaport.BasicOrderRouteType.ETH_TO_ERC721,
      offerToken: apes,
      offerIdentifier: 7,
      offerAmount: 1,
      considerationToken: zeroAddress,
      considerationIdentifier: 0,
      considerationAmount: parseEther('9.75'),
    }
    for (const [name, ...args] of [
      ['fulfillBasicOrder', terms],
      ['fulfillOrder', { parameters: sale, signature: '0x' }, zeroHash],
      ['fulfillAdvancedOrder', advanced(sale), [], zeroHash, zeroAddress],
    ])
      expect(await send(name, args, parseEther('10'))).toMatchObject({
        headline: 'Buy APE #7 for 10 ETH on Seaport',
        warnings: [],
      })
  })

  test('an accepted bid is told after its fees', async () => {
    const terms = {
      ...basic,
      basicOrderType: 4 * seaport.BasicOrderRouteType.ERC721_TO_ERC20,
      offerToken: weth,
      offerIdentifier: 0,
      offerAmount: parseEther('10'),
      considerationToken: apes,
      considerationIdentifier: 7,
      considerationAmount: 1,
    }
    const sold = { headline: 'Sell APE #7 for 9.75 WETH on Seaport', warnings: [] }
    expect(await send('fulfillBasicOrder', [terms])).toMatchObject(sold)
    const bid = order(
      [wrapped('20')],
      [item(ItemType.ERC721_WITH_CRITERIA, apes, 0, 2, friend), wrapped('0.5', clerk)],
      friend,
    )
    const choice = {
      orderIndex: 0,
      side: seaport.Side.CONSIDERATION,
      index: 0,
      identifier: 7,
      criteriaProof: [],
    }
    expect(await send('fulfillAdvancedOrder', [advanced(bid, 1, 2), [choice], zeroHash, safe])).toMatchObject(
      sold,
    )
  })

  test('another recipient, a tip that eats the price and an empty offer are grave', async () => {
    const fill = async (terms, to = safe) =>
      (await send('fulfillAdvancedOrder', [advanced(terms), [], zeroHash, to])).warnings
    expect(await fill(sale, thief)).toEqual(['grave diverted'])
    expect(await fill(order([wrapped('10')], [ape(7, friend), wrapped('9', thief)], friend))).toEqual([
      'grave diverted',
    ])
    expect(await fill(order([], [ape(7, thief)], thief))).toEqual(['grave unclaimed'])
  })
})
