import { type Hex, parseAbiParameters } from 'viem'
import { count } from '../../../../core/text'
import { say } from '../../reader'
import { checkBalance, payPortion, sweep, transfer, unwrap, wrap } from './payments'
import { permitMany, permitOne, pullMany, pullOne } from './permits'
import { decodeInput, type ReadStep, readSteps, type Setting, type Step, unknownStep, whole } from './step'
import { v2Swap, v3Swap } from './swaps'
import { v4Swap } from './v4'

const commands: Record<number, ReadStep | undefined> = {
  0: v3Swap(true),
  1: v3Swap(false),
  2: pullOne,
  3: permitMany,
  4: sweep,
  5: transfer,
  6: payPortion(10_000n),
  7: payPortion(whole),
  8: v2Swap(true),
  9: v2Swap(false),
  10: permitOne,
  11: wrap,
  12: unwrap,
  13: pullMany,
  14: checkBalance,
  16: v4Swap,
}

/** Codes that mean something else, or nothing, in an older version. */
const lacking = { '1.2': [0x07, 0x10], '2.0': [0x07], '2.1': [] as number[] }

const subPlan = 0x21
const mayFailBit = 0x80
/** Part of the code from 2.1 on, and ignored before. */
const lateBit = 0x40
const deepest = 3
const plan = parseAbiParameters('bytes, bytes[]')

function readCommand(byte: number, input: Hex, setting: Setting, depth: number): Step | undefined {
  const { version } = setting
  if (!version && byte & lateBit) return undefined
  const code = byte & ~mayFailBit & (version === '2.1' ? 0xff : ~lateBit)
  if (code !== subPlan) {
    const read = version && lacking[version].includes(code) ? undefined : commands[code]
    return read ? read(input, setting) : unknownStep('command', code, input)
  }
  const inner = depth < deepest ? decodeInput(plan, input) : undefined
  const steps = inner && readCommands(...inner, setting, depth + 1)
  if (!steps) return undefined
  // Any other command that moves something fails the whole call, whatever its flag says.
  const mayFail = (byte & mayFailBit) !== 0
  const sentence = say`Run ${count(steps.length, 'command')}${mayFail ? ', and go on without them if one fails' : ''}`
  return { sentence, fields: [], steps, mayFail }
}

export const readCommands = (
  codes: Hex,
  inputs: readonly Hex[],
  setting: Setting,
  depth = 0,
): Step[] | undefined => readSteps(codes, inputs, (byte, input) => readCommand(byte, input, setting, depth))
