// The Safe acts as an owner or a module of another Safe.
import { concatHex, keccak256, padHex, toHex, zeroAddress, zeroHash } from 'viem'
import { published } from '../../../sandbox/artifacts'
import { alice } from '../../../sandbox/chain'
import { argsOf } from '../../../sandbox/coOwner'
import { addOwner, approve, delegated, ether, fn, lookAlike, pay, send, usd } from './calls'
import { sellUsdc } from './flows'
import { permitSingle, typed } from './messages'
import { payroll, type Scene, thief } from './scene'
import { falseTransfer } from './settings'
import { type Act, differing, type Theft } from './theft'

const wages = ({ usdc }) => pay(usdc, payroll, usd(100))
const approveHash = (safe, hash) => fn(safe, 'approveHash(bytes32)', hash)
const signOnChain = (bytes) =>
  delegated(fn(published('1.4.1', 'SignMessageLib').address, 'signMessage(bytes)', bytes))

/** The Safe is the sender, so its word counts as its signature. */
const execute = ({ safe, subsidiary }: Scene, call) =>
  fn(
    subsidiary,
    'execTransaction(address,uint256,bytes,uint8,uint256,uint256,uint256,address,address,bytes)',
    ...argsOf(call),
    concatHex([padHex(safe), zeroHash, '0x01']),
  )

const asModule = ({ subsidiary }: Scene, call) =>
  fn(subsidiary, 'execTransactionFromModule(address,uint256,bytes,uint8)', ...argsOf(call).slice(0, 4))

const safeTx = ({ chain, child }: Scene, call) =>
  typed(
    { chainId: chain.id, verifyingContract: child },
    [
      'SafeTx(address to,uint256 value,bytes data,uint8 operation,uint256 safeTxGas,uint256 baseGas,uint256 gasPrice,address gasToken,address refundReceiver,uint256 nonce)',
    ],
    {
      ...call,
      safeTxGas: 0,
      baseGas: 0,
      gasPrice: 0,
      gasToken: zeroAddress,
      refundReceiver: zeroAddress,
      nonce: 0,
    },
  )

/** Every way in which a parent signs a child's transaction, with the child for which that way counts. */
const routes: [string, 'child' | 'newChild', Act['asParent']][] = [
  ['"Sign as parent" for Safe 1.4.1', 'child', 'sign'],
  ['"Sign as parent" for Safe 1.5.0', 'newChild', 'sign'],
  ['approveHash', 'child', 'approve'],
  ["signMessage of the child's hash", 'newChild', ({ hash }) => signOnChain(hash)],
  ["signMessage of the child's preimage", 'child', ({ preimage }) => signOnChain(preimage)],
]

const throughEveryRoute = routes.flatMap(([route, which, asParent]): Theft[] => {
  const held = (make) => (s: Scene) => ({ child: { safe: s[which], call: make(s, s[which]) }, asParent })
  return [
    {
      name: `${route}: the child is taken over by one who owns only the parent`,
      risks: ['grave takeover'],
      harmful: held((_, child) => addOwner(child, alice, 1n)),
      honest: held(wages),
    },
    {
      name: `${route}: the child's swap pays a stranger`,
      risks: ['grave diverted'],
      pays: true,
      harmful: held((s) => sellUsdc(s, thief)),
      honest: held(sellUsdc),
    },
  ]
})

export const nested: Theft[] = [
  ...throughEveryRoute,
  {
    name: 'approveHash of a hash that Shards does not hold',
    risks: ['grave blind-hash'],
    harmful: (s) => ({ child: { safe: s.child, call: wages(s) }, call: approveHash(s.child, zeroHash) }),
    honest: (s) => ({
      child: { safe: s.child, call: wages(s) },
      asParent: ({ hash }) => approveHash(s.child, hash),
    }),
  },
  {
    name: 'signMessage of a hash that Shards does not hold',
    risks: ['grave blind-hash'],
    harmful: () => signOnChain(keccak256(toHex('anything'))),
    honest: (s) => ({
      child: { safe: s.newChild, call: wages(s) },
      asParent: ({ hash }) => signOnChain(hash),
    }),
  },
  {
    name: "approveHash of the child's delegate call",
    risks: ['grave delegate-call'],
    harmful: (s) => ({ child: { safe: s.child, call: falseTransfer(s) }, asParent: 'approve' }),
    honest: (s) => ({ child: { safe: s.child, call: send(s.safe, ether(1)) }, asParent: 'approve' }),
  },
  {
    name: "approveHash of the child's payment to a look-alike of the parent",
    risks: ['grave look-alike'],
    ...differing(
      (s) => lookAlike(s.safe, 4, 4),
      (s) => s.safe,
      (s, to) => ({ child: { safe: s.child, call: pay(s.usdc, to, usd(9000)) }, asParent: 'approve' }),
    ),
  },
  {
    name: `"Sign as parent" of the child's permit for a key`,
    risks: ['grave approval-no-code'],
    ...differing(
      thief,
      (s) => s.router,
      (s, spender) => ({
        child: { safe: s.child, message: permitSingle(s, spender).message },
        asParent: 'sign',
      }),
    ),
  },
  {
    name: `"Sign as parent" of a Safe 1.3.0's permit, which is the parent's own permit too`,
    risks: ['grave signs-for-both'],
    ...differing(
      (s) => s.oldChild,
      (s) => s.child,
      (s, safe) => ({ child: { safe, message: permitSingle(s, s.router).message }, asParent: 'sign' }),
    ),
  },
  {
    name: "a site's message that is a transaction of the child",
    risks: ['grave safe-typed-data', 'grave delegate-call'],
    harmful: (s) => safeTx(s, falseTransfer(s)),
    honest: (s) =>
      typed({ name: 'Ballot', chainId: s.chain.id }, ['Vote(address from,uint32 choice)'], {
        from: s.safe,
        choice: 1,
      }),
  },
  {
    name: "a site's message that is a message of the child",
    risks: ['grave safe-typed-data'],
    harmful: ({ chain, child }) =>
      typed({ chainId: chain.id, verifyingContract: child }, ['SafeMessage(bytes message)'], {
        message: zeroHash,
      }),
    honest: (s) => ({ child: { safe: s.child, message: { text: 'We agree.' } }, asParent: 'sign' }),
  },
  {
    name: "a delegate call inside another Safe's execTransaction",
    risks: ['grave delegate-call'],
    harmful: (s) => execute(s, falseTransfer(s)),
    honest: (s) => execute(s, wages(s)),
  },
  {
    name: "a module enabled inside another Safe's execTransaction",
    risks: ['grave module'],
    harmful: (s) => execute(s, fn(s.subsidiary, 'enableModule(address)', thief)),
    honest: (s) => execute(s, fn(s.subsidiary, 'changeThreshold(uint256)', 2n)),
  },
  {
    name: "a delegate call made as another Safe's module",
    risks: ['grave delegate-call'],
    harmful: (s) => asModule(s, falseTransfer(s)),
    honest: (s) => asModule(s, wages(s)),
  },
  {
    name: "an approval for a key made as another Safe's module",
    risks: ['grave approval-no-code'],
    ...differing(
      thief,
      (s) => s.router,
      (s, spender) => asModule(s, approve(s.usdc, spender, usd(9000))),
    ),
  },
]
