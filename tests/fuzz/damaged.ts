// Good input of every kind, damaged by a seeded generator: cut and spliced as text, or with one value of its JSON swapped.
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { encodeFunctionData, keccak256, parseAbi, stringToHex } from 'viem'
import { toJson } from '../../lib/core/json'
import { writeLink } from '../../lib/formats/link'
import { writeProofLink } from '../../lib/formats/proofLink'
import { writeProposal } from '../../lib/formats/proposal'
import { writeTeamFile } from '../../lib/formats/teamFile'
import { hashesOf, typedDataOf } from '../../lib/safe/hashes'
import { proofText } from '../../lib/safe/keyProof'
import { encodeMultiSend } from '../../lib/safe/multiSend'
import { call, encodeExecution, toTransaction } from '../../lib/safe/transactions'
import { parseTypedData } from '../../lib/safe/typedData'
import { deflatedLink, eternalJson, eternalLink, walletLink } from '../support/links'
import { describedCall, type Input, newOwner, other, safe, team } from './readers'

const fn = (signature: string, ...args) =>
  encodeFunctionData({ abi: parseAbi([`function ${signature}`] as string[]), args } as any)
const approval = fn('approve(address,uint256)', other, 1n)
const typedData = {
  domain: { chainId: 1, verifyingContract: other },
  types: {
    Permit: [
      { name: 'spender', type: 'address' },
      { name: 'value', type: 'uint256' },
      { name: 'more', type: 'Part[]' },
    ],
    Part: [{ name: 'a', type: 'bytes4' }],
  },
  primaryType: 'Permit',
  message: { spender: other, value: '1', more: [{ a: '0x12345678' }] },
}
const proposal: any = {
  chainId: 1,
  safe,
  safeVersion: '1.4.1',
  payload: { kind: 'transaction', transaction: toTransaction(call(other, approval), 0n) },
  signatures: [
    `0x${'11'.repeat(64)}1b`,
    `0x${other.slice(2).padStart(64, '0')}${'41'.padStart(64, '0')}00${'0'.repeat(64)}`,
  ],
}
const typedMessage = {
  ...proposal,
  payload: { kind: 'message', message: { kind: 'typed', typedData: parseTypedData(typedData) } },
}
const claim = { chainId: 1, safe, owner: newOwner.address, date: '2026-03-31' }
const proof = { ...claim, signature: await newOwner.signMessage({ message: proofText(claim) }) }
const addOwner = call(safe, fn('addOwnerWithThreshold(address,uint256)', newOwner.address, 1n))
const addsOwner = { ...proposal, payload: { kind: 'transaction', transaction: toTransaction(addOwner, 0n) } }
const safeTxHash = hashesOf(proposal).hash
const confirmations = [{ owner: other, signature: proposal.signatures[1] }]
const eternal = eternalJson({
  signatures: new Map([[other, { signer: other, data: proposal.signatures[1] }]]),
  data: proposal.payload.transaction,
})
const method = {
  name: 'f',
  inputs: [
    { name: 'a', type: 'tuple[]', components: [{ name: 'b', type: 'bytes4' }] },
    { name: 'c', type: 'uint8[2]' },
  ],
}
const described = {
  name: 'g',
  inputs: [
    {
      name: 'parts',
      type: 'tuple[]',
      components: [
        { name: 'to', type: 'address' },
        { name: 'sum', type: 'uint256' },
      ],
    },
    { name: 'then', type: 'bytes' },
  ],
}
const descriptor = {
  context: { contract: { deployments: [{ chainId: 1, address: other }] } },
  metadata: { owner: 'A' },
  display: {
    formats: {
      'g((address to,uint256 sum)[] parts,bytes then)': {
        intent: 'Pay',
        interpolatedIntent: 'Pay {parts.[].sum}',
        fields: [
          {
            path: 'parts.[].sum',
            label: 'Sum',
            format: 'tokenAmount',
            params: { tokenPath: '@.to', threshold: '9' },
          },
          { path: 'parts.[0].to', label: 'Receiver', format: 'addressName' },
          { path: 'parts.[0].sum', label: 'When', format: 'date', params: { encoding: 'timestamp' } },
          { path: 'then', label: 'Then', format: 'calldata', params: { calleePath: '@.to' } },
        ],
      },
    },
  },
}
const transaction = { from: safe, to: other, value: '0x1', data: approval, gas: '0x5208' }

const fromPage = (name: string, ...params) => toJson({ method: name, params })
const fromApp = (name: string, params) => toJson({ id: 1, method: name, params })

const samples: Record<Exclude<Input['reader'], 'contract call'>, string[]> = {
  page: [
    fromPage('eth_sendTransaction', transaction),
    fromPage('wallet_sendCalls', {
      chainId: '0x1',
      id: 'a',
      calls: [transaction, { data: '0x00' }],
      capabilities: { a: { optional: true } },
    }),
    fromPage('eth_signTypedData_v4', safe, typedData),
    fromPage('personal_sign', `dapp.test wants you to sign in with your Ethereum account:\n${safe}`, safe),
    fromPage('wallet_addEthereumChain', {
      chainId: '0x5',
      chainName: 'A',
      nativeCurrency: { name: 'A', symbol: 'A', decimals: 18 },
      rpcUrls: ['http://127.0.0.1:9'],
    }),
    fromPage('wallet_requestPermissions', { eth_accounts: {} }),
    fromPage('wallet_getCapabilities', safe, ['0x1']),
    fromPage('wallet_getCallsStatus', 'a'),
    fromPage('wallet_watchAsset', { type: 'ERC20', options: { address: other } }),
    fromPage('eth_getTransactionReceipt', `0x${'0'.repeat(64)}`),
  ],
  app: [
    fromApp('sendTransactions', { txs: [transaction, transaction], params: { safeTxGas: 1 } }),
    fromApp('signTypedMessage', { typedData }),
    fromApp('signMessage', { message: '0x6869' }),
    fromApp('rpcCall', { call: 'eth_call', params: [transaction] }),
    fromApp('wallet_requestPermissions', [{ requestAddressBook: {} }]),
  ],
  file: [
    toJson({
      chain: 1,
      transactions: [
        {
          contractName: 'A',
          contractAddress: other,
          transaction: { from: safe, input: '0x6000', nonce: '0x2' },
        },
        {
          function: 'f((uint8,bytes)[])',
          transaction: { from: safe, to: other, value: '0x1', input: '0x12345678' },
        },
      ],
    }),
    writeProposal(proposal),
    writeProposal({ ...proposal, payload: { kind: 'message', message: { kind: 'typed', typedData } } }),
    toJson({
      chainId: '1',
      meta: { checksum: '0x' },
      transactions: [
        {
          to: other,
          value: '1',
          contractMethod: method,
          contractInputsValues: { a: '[["0x12345678"]]', c: [1, 2] },
        },
      ],
    }),
    toJson({
      version: '2.0',
      data: { addressBook: { 1: { [other]: 'A' } }, addedSafes: { 1: { [safe]: {} } } },
    }),
    `type;token;receiver;amount;id\nnft;${other};${safe};"1";2\n;;a.eth;1.234,5;`,
    `address,name,chainId\n${other},"A",1`,
    writeTeamFile(team, other, '0x'),
  ],
  link: [writeLink(proposal), deflatedLink(writeProposal(proposal))],
  foreign: [
    walletLink('eth', safe, safeTxHash),
    eternalLink(`eth:${safe}`, eternal),
    toJson(typedDataOf(proposal)),
    toJson({ results: [{ safe, ...proposal.payload.transaction, safeTxHash, confirmations }] }),
    toJson({ safe, message: typedData, messageHash: hashesOf(typedMessage).hash, confirmations }),
  ],
  'deflated content': [writeProposal({ ...proposal, signatures: proposal.signatures.slice(1) })],
  'eternal content': [eternal],
  'key proof': [
    writeProofLink(proof),
    `Here is mine:\n> ${writeProofLink(proof)} added`,
    `Signed: ${proof.signature}`,
  ],
  'carried proofs': [writeProposal({ ...addsOwner, context: { proofs: [proof] } })],
  'named proposal': [
    writeProposal({
      ...proposal,
      payload: { kind: 'transaction', transaction: toTransaction(describedCall, 0n) },
      context: { site: 'https://dapp.test', methods: [{ to: other, ...described }] },
    }),
  ],
  library: [
    toJson(descriptor),
    toJson({
      format: 'shards-library',
      abis: [{ chainId: 1, address: other, abi: [{ type: 'function', ...described }] }],
      descriptors: [],
    }),
  ],
  team: [toJson({ ...team, descriptors: [descriptor] })],
  backup: [readFileSync('tests/fixtures/backup-1.json', 'utf8')],
  'call data': [
    encodeMultiSend([
      call(other, approval),
      call(safe, fn('removeOwner(address,address,uint256)', other, other, 1n)),
    ]),
    encodeExecution(toTransaction(call(other, approval), 0n), '0x'),
    fn('safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)', safe, other, [1n], [2n], '0x'),
    fn('f(uint256[][][])', [[[1n]]]),
  ],
  'typed text': [
    `https://app.safe.global/home?safe=eth:${safe}`,
    'f((address a, uint8[] b) c) payable',
    toJson([{ type: 'function', ...method }]),
  ],
}

const splinters = [
  '',
  '"',
  '[',
  '}',
  ',',
  '\n',
  '9e99',
  '-',
  'null',
  'ff',
  '00',
  '\\',
  '\u202e',
  '\ud800',
  'f'.repeat(64),
]
const values = [
  null,
  true,
  -1,
  1.5,
  1e300,
  '',
  '0x',
  '0x0',
  'constructor',
  '__proto__',
  'uint7',
  'bytes99',
  'tuple',
  'Part[0]',
  '9'.repeat(79),
  [],
  [[]],
  [null],
  {},
  { toString: 1 },
  { length: 1e9 },
  other,
]

const splice = (text: string, [at, cut, pick]: number[]) =>
  text.slice(0, at % text.length) + splinters[pick % splinters.length] + text.slice((at % text.length) + cut)

export function swap(text: string, [at, , pick]: number[]) {
  let count = 0
  JSON.parse(text, (_, value) => (count++, value))
  let left = at % count
  const json = JSON.parse(text, (_, value) => (left-- === 0 ? values[pick % values.length] : value))
  // Or no damaged backup would get past its checksum.
  if (json?.tables) json.checksum = keccak256(stringToHex(toJson(json.tables)))
  return toJson(json)
}

export function* damaged(numRuns: number): Generator<Input> {
  const all = Object.entries(samples).flatMap(([reader, texts]) =>
    texts.map((text) => ({ reader, text }) as Input),
  )
  for (const sample of all) yield { ...sample, name: `${sample.reader} ${sample.text.slice(0, 60)}` }
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.nat()), { minLength: 1, maxLength: 3 })
  for (const [{ reader, text: sample }, changes, asJson] of fc.sample(
    fc.noBias(fc.tuple(fc.constantFrom(...all), edits, fc.boolean())),
    { seed: 10, numRuns },
  )) {
    const text = changes.reduce(asJson && /^[[{]/.test(sample) ? swap : splice, sample)
    yield { reader, text, name: `${reader} ${text.slice(0, 700)}` }
  }
}
