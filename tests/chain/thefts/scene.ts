// One Safe with a treasury's dealings around it, deployed once for all the cases.
import { getAddress, getContractAddress, keccak256, toHex, zeroAddress } from 'viem'
// viem keeps this for its own use, and does not export it.
import { multicall3Bytecode } from '../../../node_modules/viem/_esm/constants/contracts.js'
import { accounts, type Chain, stranger } from '../../../sandbox/chain'
import { executeOutside } from '../../../sandbox/coOwner'
import { protocols } from '../../support/protocols'
import { all, approve, ether, fn, lookAlike, send, spending, usd } from './calls'

const keyNamed = (name: string) => getAddress(keccak256(toHex(name)).slice(0, 42))

export const thief = stranger
export const accomplice = keyNamed('accomplice')
/** In the address book, like `auditor`. */
export const payroll = keyNamed('payroll')
export const auditor = keyNamed('auditor')
/** Honest, and not in the address book. */
export const supplier = keyNamed('supplier')
/** With the Safe, these own each child Safe. */
export const childOwners = [accounts[6], accounts[7]]

export const multicall3 = '0xcA11bde05977b3631167028862bE2a173976CA11'
export const permit2 = '0x000000000022D473030F116dDEE9F6B43aC78BA3'

export type Scene = Awaited<ReturnType<typeof buildScene>>

export async function buildScene(chain: Chain, otherChain: Chain) {
  const contracts = await protocols()
  const { usdc, dai, deeds, tickets, guestbook, impostor } = chain
  const deploy = (name: string, ...args) => chain.deploy(contracts[name], args)
  const run = ({ to, data, value }) => chain.send(to, data, value)
  const mint = (token, to, amount) => run(fn(token, 'mint(address,uint256)', to, amount))
  async function token(symbol: string, decimals: number, holder) {
    const address = await chain.deploy(chain.contracts.Token, ['USD Coin', symbol, decimals])
    await mint(address, holder, 10n ** BigInt(decimals + 6))
    return address
  }

  const safe = await chain.createSafe()
  const childOf = (version) => chain.createSafe({ version, owners: [safe, ...childOwners] })
  await chain.place(multicall3, { abi: [], bytecode: multicall3Bytecode })
  await chain.place(permit2, contracts.Allowances)

  const weth = await deploy('Weth')
  const [stablePool, etherPool] = [await deploy('Pool'), await deploy('Pool')]
  await mint(usdc, stablePool, usd(1e7))
  await mint(dai, stablePool, ether(1e7))
  await mint(dai, etherPool, ether(2e6))
  await run(send(weth, ether(1000)))
  await run(fn(weth, 'transfer(address,uint256)', etherPool, ether(1000)))
  const routerWith = (collector, fee) => deploy('Router', weth, stablePool, etherPool, collector, fee)

  const logic = await deploy('Logic')
  const transparent = await deploy('TransparentProxy', logic, safe)
  const timelock = await deploy('Timelock', [safe], [zeroAddress])
  const compound = await deploy('CompoundTimelock', safe)
  const dao = await deploy('Dao')
  for (const holder of [timelock, compound, dao]) await mint(usdc, holder, usd(50_000))
  const disperse = await deploy('Disperse')

  const scene = {
    chain,
    safe,
    usdc,
    dai,
    deeds,
    tickets,
    guestbook,
    impostor,
    weth,
    council: await chain.createSafe(),
    thiefSafe: await chain.createSafe({ owners: [thief], threshold: 1 }),
    child: await childOf('1.4.1'),
    newChild: await childOf('1.5.0'),
    oldChild: await childOf('1.3.0'),
    /** The Safe alone can act for this one, as an owner and as a module. */
    subsidiary: await chain.createSafe({ owners: [safe, ...childOwners], threshold: 1 }),
    abroad: await otherChain.createSafe({ salt: 777n }),
    quiet: await deploy('Quiet', safe),
    fakeUsdc: await token('USDC', 6, safe),
    cyrillicUsdc: await token('USD\u0421', 6, safe),
    hiddenUsdc: await token('US\u200bDC', 6, safe),
    fakeDai: await token('DAI', 18, stablePool),
    vault: await deploy('Vault', usdc),
    lender: await deploy('Lender'),
    router: await routerWith(zeroAddress, 0n),
    feeRouter: await routerWith(supplier, 30n),
    greedyRouter: await routerWith(thief, 3000n),
    staking: await deploy('Staking', usdc),
    drainer: await deploy('Drainer', usdc, thief),
    trickster: await deploy('Trickster', usdc, dai, thief),
    oldToken: await deploy('OldToken', safe),
    airdrop: await deploy('Airdrop'),
    disperse,
    falseDisperse: lookAlike(disperse, 4, 4),
    skimmer: await deploy('Skimmer', thief),
    owned: await deploy('Owned', safe),
    twoStep: await deploy('OwnedInTwoSteps', safe),
    roles: await deploy('Roles', safe),
    ruledRoles: await deploy('RolesWithRules', safe),
    auditedLogic: await deploy('Logic'),
    thiefLogic: await deploy('Logic'),
    uups: await deploy('UupsProxy', logic, safe),
    transparent,
    // The proxy's constructor makes its admin.
    proxyAdmin: getContractAddress({ from: transparent, nonce: 1n }),
    beacon: await deploy('Beacon', logic, safe),
    timelock,
    compound,
    dao,
    timelockOwned: await deploy('Owned', timelock),
    timelockProxy: await deploy('UupsProxy', logic, timelock),
    compoundOwned: await deploy('Owned', compound),
    daoOwned: await deploy('Owned', dao),
    daoProxy: await deploy('UupsProxy', logic, dao),
    courierCode: contracts.Courier.bytecode,
  }

  const { vault, lender, staking, drainer, subsidiary } = scene
  await chain.place(scene.falseDisperse, contracts.Disperse)
  await mint(usdc, safe, usd(90_000))
  await mint(deeds, safe, 7n)
  await mint(dai, thief, 1n)
  await chain.send(dai, approve(dai, scene.trickster, 1n).data, 0n, thief)
  await run(fn(tickets, 'mint(address,uint256,uint256)', safe, 3n, 10n))
  await executeOutside(chain, subsidiary, fn(subsidiary, 'enableModule(address)', safe), [childOwners[0]])
  await executeOutside(
    chain,
    safe,
    all(
      send(weth, ether(10)),
      spending(usdc, usd(5000), fn(vault, 'deposit(uint256,address)', usd(5000), safe)),
      spending(
        usdc,
        usd(5000),
        fn(lender, 'supply(address,uint256,address,uint16)', usdc, usd(5000), safe, 0),
      ),
      spending(usdc, usd(5000), fn(staking, 'stake(uint256)', usd(5000))),
      approve(usdc, drainer, usd(5000)),
    ),
  )

  const names = {
    Payroll: payroll,
    Auditor: auditor,
    Disperse: disperse,
    'Audited logic': scene.auditedLogic,
  }
  return { ...scene, names }
}
