import { Interface } from 'ethers'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { call } from '../../lib/safe/transactions'
import { historyCsv } from '../../lib/ui/history/historyCsv'

const [safe, to, deeds, tickets, unknown] = [1, 2, 3, 4, 5].map(
  (digit) => `0x${String(digit).repeat(40)}`,
) as any[]
const words: any = {
  currency: { symbol: 'ETH', decimals: 18 },
  tokens: {
    [deeds]: { standard: 'erc721', symbol: 'DEED' },
    [tickets]: { standard: 'erc1155', symbol: '=TIX' },
  },
  nameOf: () => undefined,
}
const data = (signature: string, ...args) =>
  new Interface([`function ${signature}`]).encodeFunctionData(signature, args) as any

test.each([
  [
    'the coin that goes with a contract call',
    call(to, data('deposit()'), 15n * 10n ** 17n),
    'SUCCESS',
    ['ETH', '1.5', '1500000000000000000', ''],
  ],
  [
    'an NFT, whose id is no amount',
    call(deeds, data('transferFrom(address,address,uint256)', safe, to, 7)),
    'SUCCESS',
    ['DEED', '', '', '7'],
  ],
  [
    'copies of an NFT',
    call(tickets, data('safeTransferFrom(address,address,uint256,uint256,bytes)', safe, to, 3, 10, '0x')),
    'SUCCESS',
    ["'=TIX", '', '10', '3'],
  ],
  [
    'a token whose decimals are unknown, in raw units alone',
    call(unknown, data('transfer(address,uint256)', to, 5)),
    'SUCCESS',
    ['', '', '5', ''],
  ],
  ['no amount for a payment that failed', call(to, '0x', 1n), 'FAILED', ['', '', '', '']],
])('the exported history has %s', (_, made, status, cells) => {
  const csv = historyCsv(words, [{ id: '1', status, what: { kind: 'call', call: made } }], {
    safe,
    state: { libraries: [] },
  } as any)
  const rows = Papa.parse<any>(csv, { header: true, skipEmptyLines: true }).data
  expect(rows.map((row) => [row.symbol, row.amount, row.raw_amount, row.token_id])).toEqual([cells])
})
