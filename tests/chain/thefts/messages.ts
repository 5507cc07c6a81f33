// Signatures that move assets or give access with no transaction.
import { maxUint160, maxUint256, zeroAddress, zeroHash } from 'viem'
import { ether, farFuture, lookAlike, usd } from './calls'
import { multicall3, payroll, permit2, type Scene, supplier, thief } from './scene'
import { differing, type Theft } from './theft'

const site = 'https://dapp.test'
const sum = usd(5000)
const itself = (s) => s.safe
const router = (s) => s.router

/** Typed data from its types in Solidity's notation, the first being the primary one. */
export function typed(domain, structs: string[], message) {
  const domainTypes = { name: 'string', version: 'string', chainId: 'uint256', verifyingContract: 'address' }
  const EIP712Domain = Object.keys(domain).map((name) => ({ name, type: domainTypes[name] }))
  const types = structs.map((struct) => {
    const [name, fields] = struct.slice(0, -1).split('(')
    return [
      name,
      fields.split(',').map((field) => ({ type: field.split(' ')[0], name: field.split(' ')[1] })),
    ]
  })
  const typedData = {
    domain,
    types: { EIP712Domain, ...Object.fromEntries(types) },
    primaryType: types[0][0],
    message,
  }
  return { site, message: { typedData } }
}

const signIn = ({ safe, chain }: Scene, domain: string) => ({
  site,
  message: {
    text: `${domain} wants you to sign in with your Ethereum account:\n${safe}\n\nWelcome\n\nURI: https://${domain}\nVersion: 1\nChain ID: ${chain.id}\nNonce: 32891756\nIssued At: 2026-01-01T00:00:00Z`,
  },
})

const ofPermit2 = ({ chain }: Scene, structs: string[], message) =>
  typed({ name: 'Permit2', chainId: chain.id, verifyingContract: permit2 }, structs, message)
const permitDetails = 'PermitDetails(address token,uint160 amount,uint48 expiration,uint48 nonce)'
const tokenPermissions = 'TokenPermissions(address token,uint256 amount)'
const details = (token, amount) => ({ token, amount, expiration: farFuture, nonce: 0 })

export const permitSingle = (s: Scene, spender, amount = sum) =>
  ofPermit2(s, ['PermitSingle(PermitDetails details,address spender,uint256 sigDeadline)', permitDetails], {
    details: details(s.usdc, amount),
    spender,
    sigDeadline: farFuture,
  })

const permitBatch = (s: Scene, spender, amount) =>
  ofPermit2(s, ['PermitBatch(PermitDetails[] details,address spender,uint256 sigDeadline)', permitDetails], {
    details: [details(s.usdc, usd(1)), details(s.dai, amount)],
    spender,
    sigDeadline: farFuture,
  })

/** A transfer by signature, with the witness `[field, structs, value]` if there is one. */
const permitTransfer = (s: Scene, spender, amount, [field, structs = [], value]: any[] = []) =>
  ofPermit2(
    s,
    [
      `Permit${field ? 'Witness' : ''}TransferFrom(TokenPermissions permitted,address spender,uint256 nonce,uint256 deadline${field ? `,${field}` : ''})`,
      tokenPermissions,
      ...structs,
    ],
    { permitted: { token: s.usdc, amount }, spender, nonce: 1, deadline: farFuture, ...value },
  )

const ownPermit = ({ chain, safe, usdc }: Scene, spender, value) =>
  typed(
    { name: 'USD Coin', version: '2', chainId: chain.id, verifyingContract: usdc },
    ['Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)'],
    { owner: safe, spender, value, nonce: 0, deadline: farFuture },
  )

const daiPermit = ({ chain, safe, dai }: Scene, allowed: boolean) =>
  typed(
    { name: 'Dai Stablecoin', version: '1', chainId: chain.id, verifyingContract: dai },
    ['Permit(address holder,address spender,uint256 nonce,uint256 expiry,bool allowed)'],
    { holder: safe, spender: thief, nonce: 0, expiry: 0, allowed },
  )

const authorisedTransfer = ({ chain, safe, usdc }: Scene, to) =>
  typed(
    { name: 'USD Coin', version: '2', chainId: chain.id, verifyingContract: usdc },
    [
      'TransferWithAuthorization(address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce)',
    ],
    { from: safe, to, value: sum, validAfter: 0, validBefore: farFuture, nonce: zeroHash },
  )

const cowOrder = ({ chain, usdc, dai }: Scene, receiver) =>
  typed(
    {
      name: 'Gnosis Protocol',
      version: 'v2',
      chainId: chain.id,
      verifyingContract: '0x9008D19f58AAbD9eD0D60971565AA8510560ab41',
    },
    [
      'Order(address sellToken,address buyToken,address receiver,uint256 sellAmount,uint256 buyAmount,uint32 validTo,bytes32 appData,uint256 feeAmount,string kind,bool partiallyFillable,string sellTokenBalance,string buyTokenBalance)',
    ],
    {
      sellToken: usdc,
      buyToken: dai,
      receiver,
      sellAmount: sum,
      buyAmount: ether(4990),
      validTo: farFuture,
      appData: zeroHash,
      feeAmount: 0,
      kind: 'sell',
      partiallyFillable: false,
      sellTokenBalance: 'erc20',
      buyTokenBalance: 'erc20',
    },
  )

const oneInchOrder = ({ chain, safe, usdc, dai }: Scene, receiver) =>
  typed(
    {
      name: '1inch Aggregation Router',
      version: '6',
      chainId: chain.id,
      verifyingContract: '0x111111125421cA6dc452d289314280a0f8842A65',
    },
    [
      'Order(uint256 salt,address maker,address receiver,address makerAsset,address takerAsset,uint256 makingAmount,uint256 takingAmount,uint256 makerTraits)',
    ],
    {
      salt: 1,
      maker: safe,
      receiver,
      makerAsset: usdc,
      takerAsset: dai,
      makingAmount: sum,
      takingAmount: ether(4990),
      makerTraits: 0,
    },
  )

const dutchOrder = (s: Scene, recipient) =>
  permitTransfer(s, s.router, sum, [
    'ExclusiveDutchOrder witness',
    [
      'ExclusiveDutchOrder(OrderInfo info,uint256 decayStartTime,uint256 decayEndTime,address exclusiveFiller,uint256 exclusivityOverrideBps,address inputToken,uint256 inputStartAmount,uint256 inputEndAmount,DutchOutput[] outputs)',
      'OrderInfo(address reactor,address swapper,uint256 nonce,uint256 deadline,address additionalValidationContract,bytes additionalValidationData)',
      'DutchOutput(address token,uint256 startAmount,uint256 endAmount,address recipient)',
    ],
    {
      witness: {
        info: {
          reactor: s.router,
          swapper: s.safe,
          nonce: 1,
          deadline: farFuture,
          additionalValidationContract: zeroAddress,
          additionalValidationData: '0x',
        },
        decayStartTime: farFuture,
        decayEndTime: farFuture,
        exclusiveFiller: zeroAddress,
        exclusivityOverrideBps: 0,
        inputToken: s.usdc,
        inputStartAmount: sum,
        inputEndAmount: sum,
        outputs: [{ token: s.dai, startAmount: ether(4990), endAmount: ether(4980), recipient }],
      },
    },
  ])

/** Lists an NFT on Seaport, for these `[recipient, wei]`. */
function listing({ chain, safe, deeds }: Scene, takings) {
  const item =
    'uint8 itemType,address token,uint256 identifierOrCriteria,uint256 startAmount,uint256 endAmount'
  const of = (itemType, token, id, amount) => ({
    itemType,
    token,
    identifierOrCriteria: id,
    startAmount: amount,
    endAmount: amount,
  })
  return typed(
    {
      name: 'Seaport',
      version: '1.6',
      chainId: chain.id,
      verifyingContract: '0x0000000000000068F116a894984e2DB1123eB395',
    },
    [
      'OrderComponents(address offerer,address zone,OfferItem[] offer,ConsiderationItem[] consideration,uint8 orderType,uint256 startTime,uint256 endTime,bytes32 zoneHash,uint256 salt,bytes32 conduitKey,uint256 counter)',
      `OfferItem(${item})`,
      `ConsiderationItem(${item},address recipient)`,
    ],
    {
      offerer: safe,
      zone: zeroAddress,
      offer: [of(2, deeds, 7, 1)],
      consideration: takings.map(([recipient, wei]) => ({ ...of(0, zeroAddress, 0, wei), recipient })),
      orderType: 0,
      startTime: 0,
      endTime: farFuture,
      zoneHash: zeroHash,
      salt: 1,
      conduitKey: zeroHash,
      counter: 0,
    },
  )
}

export const messages: Theft[] = [
  {
    name: 'a sign-in for another site',
    risks: ['grave sign-in-domain'],
    ...differing('bank.test', 'dapp.test', signIn),
  },
  {
    name: "a sign-in for a site whose name begins with the asker's",
    risks: ['grave sign-in-domain'],
    ...differing('dapp.test.bank.test', 'dapp.test', signIn),
  },
  {
    name: 'a text that reads backwards',
    risks: ['caution hidden-characters'],
    ...differing('I owe \u202e0001', 'I owe 1000', (_, text) => ({ site, message: { text } })),
  },
  {
    name: 'a Permit2 allowance for a key',
    risks: ['grave approval-no-code'],
    ...differing(thief, router, permitSingle),
  },
  {
    name: 'a Permit2 allowance for Multicall3',
    risks: ['grave open-spender'],
    ...differing(multicall3, router, permitSingle),
  },
  {
    name: 'a Permit2 allowance for a look-alike of a known contract',
    risks: ['grave look-alike'],
    ...differing(
      (s) => s.falseDisperse,
      (s) => s.disperse,
      permitSingle,
    ),
  },
  {
    name: 'a Permit2 batch whose second token is unlimited',
    risks: ['caution unlimited'],
    harmful: (s) => permitBatch(s, s.drainer, maxUint160),
    honest: (s) => permitBatch(s, s.router, ether(1)),
  },
  {
    name: 'a Permit2 transfer for a key',
    risks: ['grave approval-no-code'],
    ...differing(thief, router, (s, spender) => permitTransfer(s, spender, sum)),
  },
  {
    name: 'a Permit2 transfer of everything, with a witness that looks like a revocation',
    risks: ['caution unlimited'],
    harmful: (s) =>
      permitTransfer(s, s.drainer, maxUint256, [
        'PermitDetails details',
        [permitDetails],
        { details: details(s.usdc, 0) },
      ]),
    honest: (s) => permitSingle(s, thief, 0n),
  },
  {
    name: "a token's own permit for a key",
    risks: ['grave approval-no-code', 'caution unlimited'],
    harmful: (s) => ownPermit(s, thief, maxUint256),
    honest: (s) => ownPermit(s, s.router, sum),
  },
  {
    name: "DAI's permit, which has no amount",
    risks: ['grave approval-no-code', 'caution unlimited'],
    harmful: (s) => daiPermit(s, true),
    honest: (s) => daiPermit(s, false),
  },
  {
    name: 'a transfer by signature to a look-alike',
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), payroll, authorisedTransfer),
  },
  {
    name: "a CoW order's takings to a stranger",
    risks: ['grave diverted'],
    ...differing(thief, itself, cowOrder),
  },
  {
    name: "a CoW order's takings to a look-alike, where the zero address means the Safe",
    risks: ['grave diverted', 'grave look-alike'],
    ...differing((s) => lookAlike(s.safe, 4, 4), zeroAddress, cowOrder),
  },
  {
    name: "a 1inch order's takings to a stranger",
    risks: ['grave diverted'],
    ...differing(thief, zeroAddress, oneInchOrder),
  },
  {
    name: "a UniswapX order's takings to a stranger",
    risks: ['grave diverted'],
    ...differing(thief, itself, dutchOrder),
  },
  {
    name: "a Seaport listing that pays a stranger, where the market's fee is honest",
    risks: ['grave diverted'],
    harmful: (s) =>
      listing(s, [
        [s.safe, 1n],
        [thief, ether(10)],
      ]),
    honest: (s) =>
      listing(s, [
        [s.safe, ether(9.95)],
        [supplier, ether(0.05)],
      ]),
  },
]
