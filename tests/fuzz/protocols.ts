// Every reader's samples, with words swapped for those that mean most to a decoder, and at the largest size that is let in.
import fc from 'fast-check'
import { encodeAbiParameters, erc20Abi, parseAbiParameters, zeroAddress, zeroHash } from 'viem'
import { limits } from '../../lib/core/limits'
import { uniqueBy } from '../../lib/core/lists'
import { safe as sampleSafe } from '../support/offlineSources'
import {
  callOf,
  itself,
  plan,
  routerArtifact,
  routerCall,
  routerSdk,
  seaport,
  zodiac,
} from '../support/protocolSdks'
import { sampleCalls, sampleMessages } from '../support/readerSamples'
import { swap } from './damaged'
import { type Input, other, safe } from './readers'

const word = (value: bigint | number) => value.toString(16).padStart(64, '0')
const words = [
  0n,
  1n,
  2n,
  3n,
  6n,
  32n,
  64n,
  255n,
  2n ** 32n,
  2n ** 53n,
  2n ** 128n,
  2n ** 255n,
  2n ** 256n - 1n,
  0x21n << 248n,
  BigInt(safe),
].map(word)

const asCall = (name: string, { to, data }): Input => ({ name, reader: 'contract call', text: to + data })
const asMessage = (name: string, json: string): Input => ({
  name,
  reader: 'page',
  text: `{"method":"eth_signTypedData_v4","params":["${safe}",${json}]}`,
})

/** Replaces a word, takes one out, or cuts the data short. */
function damage(data: string, [at, how, pick]: number[]) {
  const start = 10 + 64 * (at % Math.max(1, Math.floor((data.length - 10) / 64)))
  if (how === 0) return data.slice(0, start + 2 * (pick % 32))
  return data.slice(0, start) + (how === 1 ? '' : words[pick % words.length]) + data.slice(start + 64)
}

const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index))
const numbered = (index: number) => `0x${word(index + 16).slice(24)}`
const router = routerSdk.UNIVERSAL_ROUTER_ADDRESS('2.0', 1)

function* hostile(): Generator<Input> {
  for (const { name, to, data } of uniqueBy(sampleCalls, ({ data }) => data.slice(0, 10)))
    for (const filler of [word(32), word(1000), words[12]])
      yield asCall(`${name} with every word ${filler}`, { to, data: data.slice(0, 10) + filler.repeat(1500) })

  const sweeps = (from: number) =>
    times(25, (index) => ['PAY_PORTION', numbered(from + index), numbered(from + index), 0])
  yield asCall('many sub-plans that may fail', routerCall(times(100, (index) => [sweeps(index * 25)])))
  yield asCall(
    'a long route',
    routerCall([['V2_SWAP_EXACT_IN', itself, 1, 1, times(15_000, numbered), true]]),
  )
  const pulls = times(3800, (index) => ({
    from: safe,
    to: numbered(index),
    amount: 1,
    token: numbered(index),
  }))
  yield asCall('many payments through Permit2', routerCall([['PERMIT2_TRANSFER_FROM_BATCH', pulls]]))
  let [codes, input] = ['0x04', plan([['SWEEP', other, other, 0]]).inputs[0]]
  for (let depth = 0; depth < 500; depth++)
    [codes, input] = [
      '0x21',
      encodeAbiParameters(parseAbiParameters('bytes, bytes[]'), [codes as any, [input]]),
    ]
  yield asCall('nested sub-plans', callOf(router, routerArtifact.abi, 'execute', [codes, [input]]))

  let relayed = callOf(other, erc20Abi, 'transfer', [other, 1n])
  for (let depth = 0; depth < 300; depth++)
    relayed = callOf(other, zodiac.delay, 'executeNextTx', [other, 0n, relayed.data, 0])
  yield asCall('nested modifiers', relayed)

  const item = (index: number) => ({
    itemType: 1,
    token: numbered(index),
    identifierOrCriteria: 0,
    startAmount: 1,
    endAmount: 2,
    recipient: numbered(index),
  })
  const order = (items: number) => ({
    offerer: other,
    zone: zeroAddress,
    offer: times(items, item),
    consideration: times(items, item),
    orderType: 0,
    startTime: 0,
    endTime: 1,
    zoneHash: zeroHash,
    salt: 0,
    conduitKey: zeroHash,
    counter: 0,
    totalOriginalConsiderationItems: 0,
  })
  const verifyingContract = seaport.CROSS_CHAIN_SEAPORT_V1_6_ADDRESS
  yield asCall(
    'an order of many items',
    callOf(verifyingContract, seaport.SeaportABI, 'fulfillOrder', [
      { parameters: order(1400), signature: '0x' },
      zeroHash,
    ]),
  )
  const message = order(Math.min(2000, limits.typedStructures / 2 - 2))
  yield asMessage(
    'a listing of many items',
    JSON.stringify({
      domain: { verifyingContract },
      types: seaport.EIP_712_ORDER_TYPE,
      primaryType: 'OrderComponents',
      message,
    }),
  )
}

export function* protocolInputs(numRuns: number): Generator<Input> {
  yield* hostile()
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(9), fc.nat()), { minLength: 1, maxLength: 3 })
  for (const [run, changes] of fc.sample(fc.noBias(edits), { seed: 18, numRuns }).entries()) {
    if (run % 5 === 0) {
      const json = changes.reduce(swap, sampleMessages[(run / 5) % sampleMessages.length].json)
      yield asMessage(json.slice(-700), json)
      continue
    }
    const { name, to, data } = sampleCalls[(run - Math.ceil(run / 5)) % sampleCalls.length]
    yield asCall(`${name} ${changes.join(' ')}`, {
      to,
      data: changes.reduce(damage, data.replaceAll(sampleSafe.slice(2), safe.slice(2))),
    })
  }
}
