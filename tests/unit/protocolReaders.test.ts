import { encodePacked, erc20Abi, pad, parseEther, stringToHex, zeroAddress, zeroHash } from 'viem'
import { describe, expect, test } from 'vitest'
import {
  clerk,
  dai,
  fork,
  friend,
  offlineSources,
  reviewCall,
  reviewTyped,
  safe,
  thief,
  usdc,
} from '../support/offlineSources'
import {
  callOf,
  cow,
  delegateRegistry,
  getAllowanceModuleDeployment,
  lifiCall,
  metaTransaction,
  snapshotTypes,
  zodiac,
} from '../support/protocolSdks'

const word = (name: string) => stringToHex(name, { size: 32 })
const transfer = callOf(usdc, erc20Abi, 'transfer', [friend, 5_000_000n]).data

describe('CoW', () => {
  const uid = encodePacked(['bytes32', 'address', 'uint32'], [pad('0xab'), safe, 1893456000])
  const settle = (name, ...args) =>
    reviewCall(callOf('0x9008D19f58AAbD9eD0D60971565AA8510560ab41', cow.GPV2SettlementAbi, name, args))

  test('a pre-signature tells its owner and its time, and warns that the order is unseen', async () => {
    const { headline, lines, warnings } = await settle('setPreSignature', uid, true)
    expect([headline, warnings]).toEqual([
      'Sign an order on CoW Swap, known only by its hash',
      ['caution unseen'],
    ])
    expect(lines).toEqual(
      expect.arrayContaining([`Owner: ${safe}`, 'Valid until: Tue, 01 Jan 2030 00:00:00 GMT']),
    )
  })

  test('taking an order back needs no warning', async () => {
    expect(await settle('setPreSignature', uid, false)).toMatchObject({
      headline: 'Withdraw the signature of an order on CoW Swap',
      warnings: [],
    })
    expect(await settle('invalidateOrder', uid)).toMatchObject({
      headline: 'Cancel an order on CoW Swap',
      warnings: [],
    })
  })

  test('an order that sells ETH is judged by its receiver', async () => {
    const order = {
      buyToken: usdc,
      sellAmount: parseEther('0.9'),
      feeAmount: parseEther('0.1'),
      buyAmount: 3_000_000_000n,
      appData: zeroHash,
      validTo: 1,
      partiallyFillable: false,
      quoteId: 1n,
    }
    const create = (receiver) =>
      reviewCall(
        callOf(
          '0xba3cb449bd2b4adddbc894d8697f5170800eadec',
          cow.EthFlowAbi,
          'createOrder',
          [{ ...order, receiver }],
          parseEther('1'),
        ),
      )
    expect(await create(safe)).toMatchObject({
      headline: 'Sell 1 ETH for at least 3,000 USDC on CoW Swap',
      warnings: [],
    })
    expect((await create(thief)).warnings).toEqual(['grave diverted'])
  })
})

describe.each([
  ['1', zodiac.rolesV1, 3, '3', 'scopeAllowFunction', 'scopeRevokeFunction'],
  ['2', zodiac.rolesV2, word('payroll'), 'payroll', 'allowFunction', 'revokeFunction'],
])('Zodiac Roles %s', (_, abi, role, name, allow, revoke) => {
  const review = (functionName, ...args) => reviewCall(callOf(fork, abi, functionName, args))

  test('the call that a role makes is read and judged', async () => {
    expect((await review('execTransactionWithRole', usdc, 0n, transfer, 0, role, true)).headline).toBe(
      `In the role ${name}: send 5 USDC to Ann`,
    )
    expect((await review('execTransactionWithRole', thief, 0n, transfer, 1, role, true)).warnings).toEqual([
      'grave delegate-call',
      'caution unseen',
    ])
  })

  test('a role for a stranger is grave, and taking one away is not', async () => {
    expect(await review('assignRoles', friend, [role], [true])).toMatchObject({
      headline: `Give Ann the role ${name} in the module 0x3333…3333`,
      warnings: ['caution role-granted'],
    })
    expect((await review('assignRoles', thief, [role], [true])).warnings).toEqual(['grave role-granted'])
    expect((await review('assignRoles', thief, [role], [false])).warnings).toEqual([])
  })

  test('permissions are told in words', async () => {
    for (const [sentence, ...call] of [
      [`Let the role ${name} call any function of Ann`, 'allowTarget', role, friend, 0],
      [`Let the role ${name} call chosen functions of Ann`, 'scopeTarget', role, friend],
      [`Stop the role ${name} from calling Ann`, 'revokeTarget', role, friend],
      [
        `Let the role ${name} call the function 0xa9059cbb of Ann, with any arguments`,
        allow,
        role,
        friend,
        '0xa9059cbb',
        1,
      ],
      [
        `Stop the role ${name} from calling the function 0xa9059cbb of Ann`,
        revoke,
        role,
        friend,
        '0xa9059cbb',
      ],
    ] as any)
      expect((await review(call[0], ...call.slice(1))).headline).toBe(sentence)
  })

  test('a permission that amounts to control of the Safe is grave', async () => {
    expect((await review('allowTarget', role, safe, 0)).warnings).toContain('grave control-given')
    expect((await review('allowTarget', role, thief, 2)).warnings).toContain('grave role-granted')
  })
})

test('a Roles condition shows its value, and one that limits nothing is not called a condition', async () => {
  const scope = (operator, compValue) =>
    reviewCall(
      callOf(fork, zodiac.rolesV2, 'scopeFunction', [
        word('a'),
        friend,
        '0xa9059cbb',
        [
          { parent: 0, paramType: 5, operator: 5, compValue: '0x' },
          { parent: 0, paramType: 1, operator, compValue },
        ],
        0,
      ]),
    )
  expect((await scope(16, pad(clerk))).lines).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/on conditions$/),
      'Test: equal to',
      `Value: ${pad(clerk)}`,
    ]),
  )
  expect((await scope(0, '0x')).headline).toMatch(/with any arguments$/)
})

describe('Zodiac Delay', () => {
  const review = (name, ...args) => reviewCall(callOf(fork, zodiac.delay, name, args))

  test.each([
    [
      'Run what waits in the delay module 0x3333…3333: send 5 USDC to Ann',
      'executeNextTx',
      [usdc, 0n, transfer, 0],
    ],
    ['Make transactions wait 2 days in the delay module 0x3333…3333', 'setTxCooldown', [172_800n]],
    ['Let transactions in the delay module 0x3333…3333 never expire', 'setTxExpiration', [0n]],
    ['Cancel all that waits in the delay module 0x3333…3333 before number 4', 'setTxNonce', [4n]],
  ])('%s', async (sentence, name, args) => {
    expect((await review(name, ...args)).headline).toBe(sentence)
  })

  test('a module on a modifier gains control', async () => {
    expect((await review('enableModule', thief)).warnings).toEqual(['grave role-granted'])
  })
})

describe('the Allowance module', () => {
  const { abi, networkAddresses } = getAllowanceModuleDeployment({ network: '1' })
  const review = (name, ...args) => reviewCall(callOf(networkAddresses[1], abi, name, args))

  test.each([
    ['Add Ann to those who can have a spending limit', 'addDelegate', [friend], []],
    [
      'Let 0x9999…9999 spend 500 USDC every 7 days',
      'setAllowance',
      [clerk, usdc, 500_000_000n, 10_080, 0],
      ['caution budget'],
    ],
    [
      'Let Ann spend 1 ETH in all',
      'setAllowance',
      [friend, zeroAddress, parseEther('1'), 0, 0],
      ['caution budget'],
    ],
    [
      'Let Ann spend their whole limit of the native token again',
      'resetAllowance',
      [friend, zeroAddress],
      ['caution budget'],
    ],
    ['Delete the limit that lets Ann spend the native token', 'deleteAllowance', [friend, zeroAddress], []],
    ['Stop Ann from spending, and delete their limits', 'removeDelegate', [friend, true], []],
    [
      'Send 5 USDC from Treasury to Ann within a spending limit, and 1 DAI to whoever executes it',
      'executeAllowanceTransfer',
      [safe, usdc, friend, 5_000_000n, dai, parseEther('1'), clerk, '0x'],
      [],
    ],
  ])('%s', async (headline, name, args, warnings) => {
    expect(await review(name, ...args)).toMatchObject({ headline, warnings, source: 'Shards' })
  })

  test.each([1, 10, 56, 100, 137, 8453, 42161, 43114, 11155111])(
    'it is known at its address on chain %i',
    async (id) => {
      const to = getAllowanceModuleDeployment({ network: String(id) }).networkAddresses[id]
      expect(
        (await reviewCall(callOf(to, abi, 'addDelegate', [friend]), offlineSources({}, id))).calls[0],
      ).toMatchObject({ reading: 'words', source: 'Shards' })
    },
  )
})

describe('Snapshot', () => {
  const sign = (types, fields, name = 'snapshot') =>
    reviewTyped({
      domain: { name, version: '0.1.4' },
      types,
      primaryType: Object.keys(types)[0],
      message: { from: safe, space: 'ens.eth', timestamp: 1893456000, ...fields },
    })
  const vote = { proposal: pad('0x01'), reason: '', app: 'snapshot', metadata: '{}' }

  test('a vote names its space and its choices', async () => {
    const { headline, lines, warnings } = await sign(snapshotTypes.voteTypes, { ...vote, choice: 2 })
    expect([headline, warnings]).toEqual(['Vote for choice 2 on a proposal of ens.eth on Snapshot', []])
    expect(lines).toContain(`Proposal: ${pad('0x01')}`)
    expect((await sign(snapshotTypes.voteArrayTypes, { ...vote, choice: [3, 1] })).headline).toMatch(
      /^Vote for choices 3, 1 on/,
    )
    expect((await sign(snapshotTypes.voteStringTypes, { ...vote, choice: '{"1":2}' })).lines).toContain(
      'Choice: {"1":2}',
    )
    expect((await sign(snapshotTypes.voteTypes, { ...vote, choice: 2 }, 'other')).headline).toBe(
      'Sign typed data: Vote',
    )
  })

  test('a proposal has its title and its times', async () => {
    const { headline, lines } = await sign(snapshotTypes.proposalTypes, {
      type: 'basic',
      title: 'Fund the docs',
      body: 'Why',
      discussion: '',
      choices: ['For', 'Against'],
      labels: [],
      start: 1,
      end: 1893456000,
      snapshot: 9,
      plugins: '{}',
      privacy: '',
      app: '',
    })
    expect(headline).toBe('Propose “Fund the docs” in ens.eth on Snapshot')
    expect(lines).toEqual(
      expect.arrayContaining(['2: Against', 'Voting ends: Tue, 01 Jan 2030 00:00:00 GMT']),
    )
  })

  test('an alias and a delegate get the votes', async () => {
    const delegate = (name, ...args) =>
      reviewCall(callOf(delegateRegistry.address, delegateRegistry.abi, name, args))
    expect((await sign(snapshotTypes.aliasTypes, { alias: friend })).risks[0].title).toBe(
      'Ann votes for the Safe',
    )
    expect(await delegate('setDelegate', word('ens.eth'), friend)).toMatchObject({
      headline: 'Delegate the votes in ens.eth on Snapshot to Ann',
      warnings: ['caution votes-delegated'],
    })
    expect((await delegate('clearDelegate', zeroHash)).headline).toBe(
      'Stop delegating the votes in every space on Snapshot',
    )
  })
})

describe('LI.FI', () => {
  test('a bridge names what leaves, the network and the receiver, and says what it cannot see', async () => {
    expect(await reviewCall(lifiCall({ receiver: safe }))).toMatchObject({
      headline: 'Bridge 5 USDC to Base through LI.FI',
      warnings: ['caution unseen'],
    })
    const swaps = [
      [fork, fork, dai, usdc, parseEther('6'), '0x', true],
      [fork, fork, usdc, usdc, 1n, '0x', false],
    ]
    expect((await reviewCall(lifiCall({ receiver: friend, swaps }))).headline).toBe(
      'Swap 6 DAI, then bridge at least 5 USDC to Base through LI.FI, for Ann',
    )
  })

  test('a stranger who gets the funds or the refund is grave', async () => {
    expect((await reviewCall(lifiCall({ receiver: thief }))).warnings).toContain('grave diverted')
    expect((await reviewCall(lifiCall({ receiver: safe, depositor: thief }))).warnings).toContain(
      'grave diverted',
    )
  })
})

test('the transfer or approval in a meta-transaction is read and judged', async () => {
  const sign = (data) => reviewTyped(metaTransaction(usdc, safe, data))
  expect((await sign(transfer)).headline).toBe('Send 5 USDC to Ann, by this signature alone')
  expect((await sign(callOf(usdc, erc20Abi, 'approve', [thief, 2n ** 256n - 1n]).data)).warnings).toEqual([
    'caution unlimited',
  ])
  expect((await sign('0x12345678')).warnings).toEqual(['caution unseen'])
})
