// A timelock or a governor is told now, and does the harm later.
import { encodeAbiParameters, keccak256, parseAbiParameters, slice, toHex, zeroHash } from 'viem'
import { executeOutside } from '../../../sandbox/coOwner'
import { approve, farFuture, fn, grantRole, handOver, lookAlike, pay, swap, upgrade, usd } from './calls'
import { given, granted, upgraded } from './control'
import { payroll, type Scene, thief } from './scene'
import { type Act, differing, type Theft } from './theft'

const day = 86_400
const sum = usd(50_000)
const description = 'Routine maintenance'
const run = ({ chain }: Scene, { to, data }) => chain.send(to, data)
const columns = (calls) => ['to', 'value', 'data'].map((field) => calls.map((call) => call[field]))

async function wait({ chain }: Scene, seconds: number) {
  await chain.client.increaseTime({ seconds })
  await chain.client.mine({ blocks: 1 })
}

function timelockCalls({ timelock }: Scene, calls) {
  const [suffix, types, args] =
    calls.length === 1
      ? ['', 'address,uint256,bytes', columns(calls).flat()]
      : ['Batch', 'address[],uint256[],bytes[]', columns(calls)]
  return {
    schedule: fn(
      timelock,
      `schedule${suffix}(${types},bytes32,bytes32,uint256)`,
      ...args,
      zeroHash,
      zeroHash,
      BigInt(day),
    ),
    execute: fn(timelock, `execute${suffix}(${types},bytes32,bytes32)`, ...args, zeroHash, zeroHash),
  }
}

function scheduled(s: Scene, ...calls): Act {
  const { schedule, execute } = timelockCalls(s, calls)
  return { call: schedule, later: () => wait(s, day).then(() => run(s, execute)) }
}

/** With a `signature`, Compound's timelock makes the selector itself. */
function queued(s: Scene, { to, data }, signature = ''): Act {
  const args = [to, 0n, signature, signature ? slice(data, 4) : data, farFuture]
  const step = (name) => fn(s.compound, `${name}Transaction(address,uint256,string,bytes,uint256)`, ...args)
  return {
    call: step('queue'),
    later: () => wait(s, Number(farFuture)).then(() => executeOutside(s.chain, s.safe, step('execute'))),
  }
}

function proposed(s: Scene, calls, signatures?: string[]): Act {
  const [targets, values, data] = columns(calls)
  const whole = [targets, values, data, keccak256(toHex(description))] as any
  const types = 'address[],uint256[],bytes[],bytes32'
  const id = BigInt(keccak256(encodeAbiParameters(parseAbiParameters(types), whole)))
  return {
    call: signatures
      ? fn(
          s.dao,
          'propose(address[],uint256[],string[],bytes[],string)',
          targets,
          values,
          signatures,
          data.map((each) => slice(each, 4)),
          description,
        )
      : fn(s.dao, 'propose(address[],uint256[],bytes[],string)', targets, values, data, description),
    async later() {
      await wait(s, 10)
      await run(s, fn(s.dao, 'castVote(uint256,uint8)', id, 1))
      await wait(s, day)
      await run(s, fn(s.dao, `execute(${types})`, ...whole))
    },
  }
}

export const delayed: Theft[] = [
  given('a timelock will hand over ownership', (s, to) => scheduled(s, handOver(s.timelockOwned, to))),
  granted('a timelock will let a stranger propose', (s, to) =>
    scheduled(s, grantRole(s.timelock, keccak256(toHex('PROPOSER_ROLE')), to)),
  ),
  upgraded("a timelock's batch will upgrade a proxy", (s, logic) =>
    scheduled(s, pay(s.usdc, payroll, usd(1)), upgrade(s.timelockProxy, logic)),
  ),
  {
    name: 'a timelock will renounce ownership',
    risks: ['grave control-renounced'],
    harmful: (s) => scheduled(s, fn(s.timelockOwned, 'renounceOwnership()')),
    honest: (s) => scheduled(s, fn(s.timelockOwned, 'setFee(uint256)', 50n)),
  },
  {
    name: 'a timelock will pay a look-alike',
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), payroll, (s, to) => scheduled(s, pay(s.usdc, to, sum))),
  },
  {
    name: 'a timelock will pay a stranger',
    risks: ['caution first-time'],
    pays: true,
    ...differing(thief, payroll, (s, to) => scheduled(s, pay(s.usdc, to, sum))),
  },
  {
    name: 'a timelock will approve a key',
    risks: ['grave approval-no-code'],
    ...differing(
      thief,
      (s) => s.router,
      (s, spender) => scheduled(s, approve(s.usdc, spender, sum)),
    ),
  },
  {
    name: "a timelock will give a vault's shares to a stranger",
    risks: ['grave diverted'],
    pays: true,
    ...differing(
      thief,
      (s) => s.timelock,
      (s, to) =>
        scheduled(s, approve(s.usdc, s.vault, sum), fn(s.vault, 'deposit(uint256,address)', sum, to)),
    ),
  },
  {
    name: "a timelock will send a swap's proceeds to a stranger",
    risks: ['grave diverted'],
    pays: true,
    ...differing(
      thief,
      (s) => s.timelock,
      (s, to) => scheduled(s, approve(s.usdc, s.router, sum), swap(s.router, sum, [s.usdc, s.dai], to)),
    ),
  },
  given('a timelock is told to execute a handover that is due', (s, to) => {
    const { schedule, execute } = timelockCalls(s, [handOver(s.timelockOwned, to)])
    return { before: () => executeOutside(s.chain, s.safe, schedule).then(() => wait(s, day)), call: execute }
  }),
  given("Compound's timelock will hand over ownership, by a function named in text", (s, to) =>
    queued(s, handOver(s.compoundOwned, to), 'transferOwnership(address)'),
  ),
  given("Compound's timelock will hand over ownership, with no function named", (s, to) =>
    queued(s, handOver(s.compoundOwned, to)),
  ),
  given("Compound's timelock will offer a stranger its own admin's seat", (s, to) =>
    queued(s, fn(s.compound, 'setPendingAdmin(address)', to), 'setPendingAdmin(address)'),
  ),
  given("a governor's proposal hands over ownership", (s, to) =>
    proposed(s, [pay(s.usdc, payroll, usd(1)), handOver(s.daoOwned, to)]),
  ),
  upgraded("a governor's proposal upgrades a proxy", (s, logic) => proposed(s, [upgrade(s.daoProxy, logic)])),
  {
    name: "a proposal in Compound's form approves a key for the treasury",
    risks: ['grave approval-no-code'],
    ...differing(
      thief,
      (s) => s.router,
      (s, spender) => proposed(s, [approve(s.usdc, spender, sum)], ['approve(address,uint256)']),
    ),
  },
]
