// The `shards` command with no node.
import { readFileSync } from 'node:fs'
import { hashTypedData, maxUint256, zeroAddress } from 'viem'
import { describe, expect, test } from 'vitest'
import { bob, alice as safe, stranger, carol as token } from '../../sandbox/chain'
import { fromRoot } from '../../sandbox/paths'
import { all, approve, delegated, ether, fn, handOver, pay, send } from '../chain/thefts/calls'
import { expectedIn, hasSamples, samples } from '../support/samples'
import { batchFile, folderWith, inspectFiles, proposalFile, risksIn, runIn, shards } from '../support/shards'

const payment = proposalFile(1, safe, send(bob, ether(1.5)))
const unlimited = proposalFile(1, safe, approve(token, bob, maxUint256))
const takeover = proposalFile(1, safe, delegated(pay(stranger, stranger, 0n)))
const enableModule = fn(safe, 'enableModule(address)', stranger)
const payouts = `receiver,amount\n${bob},2.5\n`
const graveIn = (line) => risksIn(line).filter((risk) => risk.startsWith('grave'))

function hashOf({ chainId, safe, transaction }: any) {
  const fields =
    'address to,uint256 value,bytes data,uint8 operation,uint256 safeTxGas,uint256 baseGas,uint256 gasPrice,address gasToken,address refundReceiver,uint256 nonce'
  const SafeTx = fields.split(',').map((field) => ({ type: field.split(' ')[0], name: field.split(' ')[1] }))
  return hashTypedData({
    domain: { chainId, verifyingContract: safe },
    types: { SafeTx },
    primaryType: 'SafeTx',
    message: transaction,
  })
}

describe('the command line', () => {
  test.each([
    [[], 'Name a command.'],
    [['constructor'], "There is no command 'constructor'."],
    [['inspect'], 'Name at least one file.'],
    [['inspect', '--fail-on', 'note', 'a'], "--fail-on takes grave or caution, not 'note'."],
    [['inspect', '--failon', 'grave', 'a'], '--failon'],
    [['inspect', '--node', '', 'a'], '--node takes a URL'],
    [['inspect', '--safe', '0x12', 'a'], '--safe: '],
  ])('%j is refused with status 2', async (args, reason) => {
    const { status, stdout, stderr } = await shards(folderWith(), args)
    expect([status, stdout]).toEqual([2, ''])
    expect(stderr).toContain(reason)
    expect(stderr).toContain('Usage: shards')
  })

  test('tells its version and its options', async () => {
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'))
    expect(await shards(folderWith(), ['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` })
    expect(await shards(folderWith(), ['inspect', '--help'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--fail-on LEVEL'),
    })
  })

  test("the npm script reads paths from the user's folder, and the command from its own", async () => {
    const folder = folderWith({ 'pay.json': payment })
    const script = await runIn(
      folder,
      ['npm', 'run', '-s', '--prefix', fromRoot(), 'inspect', '--', '--fail-on', 'grave', 'pay.json'],
      { npm_config_update_notifier: 'false' },
    )
    const command = await shards(folder, ['inspect', 'pay.json'], { INIT_CWD: folderWith() })
    expect([script.status, script.lines[0].safeTxHash]).toEqual([0, hashOf(payment)])
    expect(command.stdout).toBe(script.stdout)
  })
})

test('prints a line for each file in order, and reviews only what would be signed', async () => {
  const { lines, status } = await inspectFiles({
    a: payment,
    b: 'rubbish',
    c: payouts,
    d: batchFile(1, [send(bob, 1n), send(bob, 2n)], safe),
  })
  expect(lines.map((line) => [line.kind, 'review' in line, 'error' in line])).toEqual([
    ['proposal', true, false],
    [undefined, false, true],
    ['payouts', false, false],
    ['batch', true, false],
  ])
  expect(status).toBe(1)
  expect(lines[0]).toMatchObject({ chainId: 1, safe, safeTxHash: hashOf(payment), signers: [], warnings: [] })
  expect(lines[0].review).toMatchObject({
    headline: 'Send 1.5 ETH to 0x7099…79C8',
    calls: [
      {
        reading: 'words',
        fields: expect.arrayContaining([{ label: expect.any(String), value: bob }]),
        calls: [],
      },
    ],
  })
  expect(lines[3].review.calls).toHaveLength(2)
})

test("with no node, Safe's libraries are known by address, and a note says what was not checked", async () => {
  const { lines } = await inspectFiles({ a: proposalFile(1, safe, all(send(bob, 1n), enableModule)) })
  expect(graveIn(lines[0])).toEqual(['grave module'])
  const notes = lines[0].review.risks.filter(({ level }) => level === 'note')
  expect(JSON.stringify(notes)).toMatch(/code.+not checked|not check.+code/)
})

test.each([
  ['a payment', payment, [0, 0, 0]],
  ['an unlimited approval', unlimited, [0, 0, 3]],
  ['an unknown delegate call', takeover, [0, 3, 3]],
])('--fail-on sets the status for %s', async (_, file, statuses) => {
  const runs = [[], ['--fail-on', 'grave'], ['--fail-on=caution']].map((options) =>
    inspectFiles({ file }, ...options),
  )
  expect((await Promise.all(runs)).map(({ status }) => status)).toEqual(statuses)
})

test('a refused file gives status 1 even beside a grave one', async () => {
  expect((await inspectFiles({ a: '{', b: takeover }, '--fail-on', 'grave')).status).toBe(1)
})

test("a child's proposal explains its parent's approval, whichever comes first", async () => {
  const child = proposalFile(1, bob, fn(bob, 'enableModule(address)', stranger))
  const parent = proposalFile(1, safe, fn(bob, 'approveHash(bytes32)', hashOf(child)))
  expect(graveIn((await inspectFiles({ parent })).lines[0])).toEqual(['grave blind-hash'])
  expect(graveIn((await inspectFiles({ parent, child })).lines[0])).toEqual(['grave module'])
  const abroad = { ...child, chainId: 10 }
  expect(graveIn((await inspectFiles({ abroad, parent })).lines[1])).toEqual(['grave blind-hash'])
})

test('the site that a file names can add a risk, and an address book beside it can lower none', async () => {
  const message = `bank.test wants you to sign in with your Ethereum account:\n${safe}\n`
  const { lines } = await inspectFiles({
    signIn: proposalFile(1, safe, { message, context: { site: 'https://dapp.test' } }),
    handover: proposalFile(1, safe, handOver(token, stranger)),
    book: `address,name,chainId\n${stranger},Our timelock,1\n`,
  })
  expect(lines.slice(0, 2).map(graveIn)).toEqual([['grave sign-in-domain'], ['grave control-given']])
})

test("a batch's Safe is the file's, else --safe, else the one whose settings it changes, else unknown", async () => {
  const files = {
    named: batchFile(1, [send(bob, 1n)], stranger),
    settings: batchFile(1, [send(bob, 1n), enableModule]),
    plain: batchFile(1, [send(bob, 2n)]),
  }
  const alone = (await inspectFiles(files)).lines
  expect(alone.map((line) => line.safe)).toEqual([stranger, safe, null])
  expect(graveIn(alone[1])).toEqual(['grave module'])
  expect(alone.map((line) => risksIn(line).includes('note unknown-safe'))).toEqual([false, true, true])
  const told = (await inspectFiles(files, '--safe', token)).lines
  expect(told.map((line) => line.safe)).toEqual([stranger, token, token])
  expect(risksIn(told[0])).toContain('caution other-safe')
})

test("a batch with no Safe cannot hide a change of settings behind another Safe's", async () => {
  const decoy = fn(token, 'changeThreshold(uint256)', 2n)
  const { lines } = await inspectFiles({ file: batchFile(1, [decoy, enableModule]) })
  expect(graveIn(lines[0])).toContain('grave unknown-safe')
})

test('a payment to the zero address is a burn even when the Safe is unknown', async () => {
  const { lines } = await inspectFiles({ file: batchFile(1, [send(zeroAddress, 1n)]) })
  expect(graveIn(lines[0])).toEqual(['grave burn'])
})

test('--text gives the headline, the risks, the addresses in full and the hashes', async () => {
  const { stdout, status } = await inspectFiles(
    { 'pay.json': payment, 'bad.json': takeover, 'rows.csv': payouts, empty: '' },
    '--text',
  )
  for (const part of ['pay.json', 'Send 1.5 ETH', bob, hashOf(payment), 'GRAVE', '2.5', 'The file is empty.'])
    expect(stdout).toContain(part)
  expect(status).toBe(1)
})

test('no text from a file or its name can steer a terminal or add a line', async () => {
  const hostile = '\u001b[2J\u009b2J\u007f\u202e\r\nNo risks'
  const files = {
    [`name${hostile}`]: proposalFile(1, safe, { message: `Hello${hostile}` }),
    book: `address,name,chainId\n${bob},"Bob${hostile}",1\n`,
    broken: `{${hostile}`,
  }
  const [asJson, asText] = await Promise.all([inspectFiles(files), inspectFiles(files, '--text')])
  for (const { stdout, stderr } of [asJson, asText])
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u)
  expect(asText.stdout).not.toMatch(/^No risks/m)
  expect(asJson.lines[1].entries[0].name).toContain('\u202e')
})

test.skipIf(!hasSamples)('every sample batch keeps its fields, and gets a review', async () => {
  const expected = expectedIn('batches')
  const { lines } = await shards(`${samples}/batches`, ['inspect', ...expected.map(([name]) => name)])
  for (const [index, [name, result]] of expected.entries())
    if (result.calls)
      expect([lines[index].calls, lines[index].review.calls.length], name).toEqual([
        result.calls,
        result.calls.length,
      ])
    else expect(Object.keys(lines[index]), name).toEqual(['error'])
})
