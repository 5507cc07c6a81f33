// Input just under the limits, shaped to make a regular expression backtrack, a recursion deepen or a pointer multiply.
import { toFunctionSelector } from 'viem'
import { toJson } from '../../lib/core/json'
import { limits } from '../../lib/core/limits'
import { encodeMultiSend } from '../../lib/safe/multiSend'
import { call, delegateCall, encodeExecution, toTransaction } from '../../lib/safe/transactions'
import { deflatedLink } from '../support/links'
import { type Input, multiSend, other, safe, team } from './readers'

const message = limits.messageLength - 2000
const file = limits.fileBytes - 2000

const fill = (unit: string, length: number) => unit.repeat(length / unit.length)
const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index))
const word = (value: number) => value.toString(16).padStart(64, '0')

const fromPage = (method: string, ...params) => JSON.stringify({ method, params })
const typed = (types, fields) =>
  fromPage('eth_signTypedData_v4', safe, { domain: {}, types, primaryType: 'A', message: fields })
const batchOf = (input, value) =>
  JSON.stringify({
    chainId: 1,
    transactions: [
      {
        to: other,
        contractMethod: { name: 'f', inputs: [{ name: 'a', ...input }] },
        contractInputsValues: { a: value },
      },
    ],
  })
const proposalWith = (fields) =>
  JSON.stringify({
    format: 'shards-proposal',
    version: 1,
    chainId: 1,
    safe,
    safeVersion: '1.4.1',
    message: 'a',
    ...fields,
  })

const nested = (depth: number, wrap: (inner) => any, innermost) =>
  times(depth, () => wrap).reduce((inner, each) => each(inner), innermost)

/** Every item points at the same next list, so a few bytes stand for `width` to the power of `depth` values. */
const pointers = (signature: string, width: number, depth: number, tail: string) =>
  `${toFunctionSelector(signature)}${word(32)}${(word(width) + word(width * 32).repeat(width)).repeat(depth)}${tail}`

const shapes: Record<Exclude<Input['reader'], 'contract call'>, Record<string, () => string>> = {
  page: {
    brackets: () => fill('[', message),
    'one long number': () => `{"method":"eth_call","params":[${fill('9', message)}]}`,
    'many long numbers': () => `{"method":"eth_call","params":[${fill('99999999999999999,', message)}0]}`,
    'spaces to sign': () => fromPage('personal_sign', fill(' ', message), safe),
    'hidden characters to sign': () => fromPage('personal_sign', fill('\u202e', message), safe),
    'the most calls': () =>
      fromPage('wallet_sendCalls', {
        chainId: 1,
        calls: times(limits.calls, (index) => ({ to: `0x${word(index + 1).slice(24)}`, value: 1 })),
      }),
    'many permissions': () =>
      fromPage('wallet_requestPermissions', ...times(40_000, () => ({ eth_accounts: 1 }))),
    'a type with many brackets': () =>
      typed({ A: [{ name: 'a', type: `uint8${fill('[]', message)}` }] }, { a: [] }),
    'a type with open brackets': () => typed({ A: [{ name: 'a', type: fill('[1', message) }] }, { a: [] }),
    'a long chain of types': () =>
      typed(
        {
          A: [{ name: 'a', type: 'T0[]' }],
          ...Object.fromEntries(
            times(20_000, (index) => [`T${index}`, [{ name: 'a', type: `T${index + 1}` }]]),
          ),
        },
        { a: [] },
      ),
    'many values of a long type': () =>
      typed(
        {
          A: [{ name: 'a', type: 'B[]' }],
          B: [{ name: 'b', type: 'C[]' }],
          C: times(12_000, (index) => ({ name: `c${index}`, type: 'uint8' })),
        },
        { a: times(50_000, () => ({ b: [] })) },
      ),
    'one field named many times': () =>
      typed(
        Object.fromEntries(
          times(20, (index) => [
            index ? `T${index}` : 'A',
            times(50, () => ({ name: 'a', type: index < 19 ? `T${index + 1}` : 'bool' })),
          ]),
        ),
        nested(20, (a) => ({ a }), true),
      ),
    'the most structures of the longest types': () =>
      typed(
        {
          A: [{ name: 'a', type: 'B[]' }],
          B: [{ name: 'b', type: 'C[]' }],
          C: times(800, (index) => ({ name: `c${index}`, type: 'uint8' })),
        },
        { a: times(limits.typedStructures - 2, () => ({ b: [] })) },
      ),
    'a long list': () =>
      typed({ A: [{ name: 'a', type: 'uint8[]' }] }, { a: times(message / 2 - 200, () => 1) }),
  },
  app: {
    'too many calls': () =>
      JSON.stringify({
        id: 1,
        method: 'sendTransactions',
        params: { txs: times(15_000, () => ({ to: other })) },
      }),
    'many bad calls': () =>
      JSON.stringify({ id: 1, method: 'sendTransactions', params: { txs: times(200_000, () => 0) } }),
  },
  file: {
    'blank lines': () => `receiver,amount\n${fill('\n', file)}`,
    'one long row': () => `receiver,amount\n${fill(',', file)}`,
    quotes: () => `receiver,amount\n${fill('"', file)}`,
    'open quotes': () => `receiver,amount\n${fill(', "a', file)}`,
    'doubled quotes': () => `receiver,amount\n"${fill('a""', file)}`,
    'a long amount': () => `receiver,amount\n${other},${fill('1', file)}`,
    'a long name': () => `receiver,amount\n${fill('a.', file)}!,1`,
    'invisible characters': () => `receiver,amount\n${other},1${fill('\u200b', file / 3)}1`,
    'a long header': () => fill('a,', file),
    'the most names': () =>
      `address,name,chainId\n${times(limits.addressBookEntries, (index) => `0x${word(index).slice(24)},A,1`).join('\n')}`,
    'a long chain id': () => `address,name,chainId\n${other},A,1${fill(',000', file)}x`,
    'many objects': () => `{"chainId":1,"transactions":[${fill('{},', file)}{}]}`,
    'many bad signatures': () => proposalWith({ signatures: times(file / 2 - 500, () => 0) }),
    'many bad names': () =>
      JSON.stringify({
        version: '1',
        data: { addressBook: { 1: Object.fromEntries(times(800_000, (index) => [index, 0])) } },
      }),
    'many bad inputs': () => batchOf({ type: 'tuple', components: times(file / 2 - 500, () => 0) }, []),
    'a long list as text': () => batchOf({ type: 'uint8[]' }, `[${fill('1,', file)}1]`),
    'spaces in a list': () => batchOf({ type: 'uint8[]' }, `[1${fill(' ', file)}x`),
    'escapes in a list': () => batchOf({ type: 'string[]' }, `['${fill('\\a', file / 2)}`),
    'a type with many brackets': () => batchOf({ type: `uint8${fill('[]', file)}` }, '[]'),
    'many long lists': () =>
      batchOf({ type: 'uint8[]' }, `[${fill('1,', 38_000)}1]`).replace(
        /"transactions":\[(.*)\]/,
        (_, one) => `"transactions":[${times(250, () => one)}]`,
      ),
    'a huge fixed list': () => batchOf({ type: 'uint8[999999999][]' }, '[]'),
    'a long message': () => proposalWith({ message: fill('a', file) }),
  },
  link: {
    prefixes: () => fill('web+shards:proposal#1', file),
    digits: () => `web+shards:proposal#${fill('1', file)}`,
    'a long content': () => `web+shards:proposal#${file - 100}.00000000.${fill('A', file)}`,
    'a bomb': () => deflatedLink(Buffer.alloc(200_000_000)),
  },
  foreign: {
    'many queries': () => fill('?safe', message),
    'many that only look like one': () => fill('?xsafe= ', message),
    'many parts of one query': () => `?safe=eth:${safe}${fill('&a=1', message)}`,
    'a long prefix': () => `?safe=${fill('a:', message)}${safe}&id=${fill('_', 1000)}`,
    'long data on no network': () =>
      toJson({
        safe,
        ...toTransaction(call(other, `0x${fill('ab', message)}`), 0n),
        safeTxHash: `0x${word(1)}`,
      }),
    'many confirmations': () =>
      toJson({ safe, to: other, safeTxHash: '', confirmations: times(message / 2, () => 0) }),
  },
  'key proof': {
    'many beginnings': () => fill('web+shards:key-proof#1.', file),
    'a long signature': () => `web+shards:key-proof#1.${safe}.${other}.0x${fill('ab', message)}.2026-03-31`,
    'no end': () => `web+shards:key-proof#1.${fill('1', file)}`,
    'signatures that are each a byte short': () => fill(`0x${'a'.repeat(128)},`, file),
  },
  'carried proofs': {
    'many for one owner': () =>
      toJson({
        format: 'shards-proposal',
        version: 1,
        chainId: 1,
        safe,
        safeVersion: '1.4.1',
        transaction: toTransaction(call(safe, `0x0d582f13${other.slice(2).padStart(64, '0')}${word(1)}`), 0n),
        context: {
          proofs: times(50_000, () => ({ safe, owner: other, date: '2026-03-31', signature: '0x' })),
        },
      }),
  },
  'deflated content': { brackets: () => fill('[', message) },
  'eternal content': {
    brackets: () => fill('[', message),
    'many signatures': () =>
      toJson({ data: toTransaction(call(other), 0n), signatures: { value: times(message / 2, () => 0) } }),
  },
  team: {
    brackets: () => fill('[', file),
    'many bad names': () => toJson({ ...team, names: times(file / 2 - 1000, () => 0) }),
    'many bad owners': () =>
      toJson({
        ...team,
        safes: [{ ...team.safes[0], control: { owners: times(file / 2 - 1000, () => 0) } }],
      }),
    'many keys to sort': () =>
      toJson({ ...team, ...Object.fromEntries(times(600_000, (index) => [`k${index}`, 0])) }),
    'the most names, all alike': () =>
      toJson({
        ...team,
        names: times(limits.addressBookEntries, (index) => ({
          chainId: 0,
          address: `0x${word(index).slice(24)}`,
          name: 'Safe',
        })),
      }),
    'a long URL': () => toJson({ ...team, signerPage: `http://127.0.0.1:9/${fill('a-', file - 2000)}` }),
  },
  backup: { brackets: () => fill('[', file) },
  'call data': {
    'nested batches': () => nested(300, (data) => encodeMultiSend([delegateCall(multiSend, data)]), '0x'),
    'nested executions': () =>
      nested(300, (data) => encodeExecution(toTransaction(call(other, data), 0n), '0x'), '0x'),
    'a wide batch': () =>
      encodeMultiSend(times(5800, (index) => call(`0x${word(index + 1).slice(24)}`, '0x', 1n))),
    'many new owners': () =>
      encodeMultiSend(
        times(3000, (index) =>
          call(
            safe,
            `${toFunctionSelector('addOwnerWithThreshold(address,uint256)')}${word(index + 2)}${word(1)}`,
          ),
        ),
      ),
    'lists that share their items': () =>
      pointers('f(uint256[][][])', 3000, 2, word(3000) + word(1).repeat(3000)),
    'bytes that share their content': () =>
      pointers('g(bytes[])', 8000, 1, word(200_000) + '11'.repeat(200_000)),
    'a list that claims no end': () =>
      `${toFunctionSelector('safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)')}${word(1).repeat(2)}${word(160).repeat(3)}${word(2 ** 40)}`,
  },
  'typed text': {
    'a long link': () => `a.b/${fill('a', message)}`,
    'nested tuples': () => `f(${fill('(', 20_000)}uint8${fill(')', 20_000)})`,
  },
}

/** Files of ten megabytes take seconds each, so a short run leaves them out. */
export function* hostile({ withFiles }: { withFiles: boolean }): Generator<Input> {
  for (const [reader, named] of Object.entries(shapes))
    for (const [name, make] of Object.entries(named))
      if (withFiles || !['file', 'link', 'team'].includes(reader))
        yield { reader: reader as Input['reader'], name: `${reader}: ${name}`, text: make() }
}
