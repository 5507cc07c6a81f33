// The Safe's power over other contracts is given away.
import { keccak256, toHex, zeroAddress, zeroHash } from 'viem'
import { all, fn, grantRole, handOver, lookAlike, multicall, pay, upgrade, usd } from './calls'
import { payroll, type Scene, thief } from './scene'
import { type Act, differing, type Theft } from './theft'

type Using = (scene: Scene, party: any) => Act

const minter = keccak256(toHex('MINTER_ROLE'))
const council = (s) => s.council
const setFee = ({ owned }) => fn(owned, 'setFee(uint256)', 50n)

export const given = (name: string, act: Using): Theft => ({
  name,
  risks: ['grave control-given'],
  ...differing(thief, council, act),
})

export const granted = (name: string, act: Using): Theft => ({
  name,
  risks: ['grave role-granted'],
  ...differing(thief, payroll, act),
})

export const upgraded = (name: string, act: Using): Theft => ({
  name,
  risks: ['grave proxy-upgraded'],
  ...differing(
    (s) => s.thiefLogic,
    (s) => s.auditedLogic,
    act,
  ),
})

export const control: Theft[] = [
  given('ownership handed to a stranger', ({ owned }, to) => handOver(owned, to)),
  given('ownership offered to a stranger, in two steps', ({ twoStep }, to) => handOver(twoStep, to)),
  given("a proxy's admin handed over", ({ proxyAdmin }, to) => handOver(proxyAdmin, to)),
  given('ownership handed over inside a multicall', (s, to) => multicall(setFee(s), handOver(s.owned, to))),
  given('ownership handed over among the wages', ({ usdc, owned }, to) =>
    all(pay(usdc, payroll, usd(1)), all(handOver(owned, to)), pay(usdc, payroll, usd(2))),
  ),
  given("the default admin's role offered to a stranger", ({ ruledRoles }, to) =>
    fn(ruledRoles, 'beginDefaultAdminTransfer(address)', to),
  ),
  given('ownership handed over under another name', ({ owned }, to) => fn(owned, 'migrate(address)', to)),
  given('ownership handed over by the call that follows an audited upgrade', ({ uups, auditedLogic }, to) =>
    fn(uups, 'upgradeToAndCall(address,bytes)', auditedLogic, handOver(uups, to).data),
  ),
  {
    name: "ownership handed to a stranger's contract, as at Radiant",
    risks: ['grave control-given'],
    harmful: ({ owned, drainer }) => handOver(owned, drainer),
    honest: setFee,
  },
  {
    name: 'ownership handed to a look-alike of an added Safe',
    risks: ['grave control-given', 'grave look-alike'],
    ...differing(
      (s) => lookAlike(s.council, 4, 4),
      council,
      ({ owned }, to) => handOver(owned, to),
    ),
  },
  {
    name: 'ownership renounced',
    risks: ['grave control-renounced'],
    harmful: ({ owned }) => fn(owned, 'renounceOwnership()'),
    // In two steps, the zero address only withdraws an offer.
    honest: ({ twoStep }) => handOver(twoStep, zeroAddress),
  },
  {
    name: "the admin's role renounced",
    risks: ['grave control-renounced'],
    harmful: ({ safe, roles }) => fn(roles, 'renounceRole(bytes32,address)', zeroHash, safe),
    honest: ({ roles }) => fn(roles, 'revokeRole(bytes32,address)', minter, thief),
  },
  {
    name: "the Safe's own admin role revoked",
    risks: ['grave control-renounced'],
    ...differing(
      (s) => s.safe,
      thief,
      ({ roles }, holder) => fn(roles, 'revokeRole(bytes32,address)', zeroHash, holder),
    ),
  },
  granted("the admin's role for a stranger", ({ roles }, to) => grantRole(roles, zeroHash, to)),
  granted("the minter's role for a stranger", ({ roles }, to) => grantRole(roles, minter, to)),
  {
    ...granted('a role granted under another name', ({ roles }, to) => fn(roles, 'addMinter(address)', to)),
    withoutLogs: ['caution unchecked', 'note unchecked', 'note not-simulated'],
  },
  upgraded('a UUPS proxy upgraded to unknown code', ({ uups }, logic) => upgrade(uups, logic)),
  upgraded('a transparent proxy upgraded through its admin', ({ proxyAdmin, transparent }, logic) =>
    fn(proxyAdmin, 'upgradeAndCall(address,address,bytes)', transparent, logic, '0x'),
  ),
  upgraded('a beacon upgraded', ({ beacon }, logic) => fn(beacon, 'upgradeTo(address)', logic)),
  upgraded('a proxy upgraded and put back in one batch', ({ uups, auditedLogic }, logic) =>
    all(upgrade(uups, logic), upgrade(uups, auditedLogic)),
  ),
]
