// The limits that Roles puts on a function's arguments. Their values have no type here, so they stay bytes.
import type { Hex } from 'viem'
import { bytes, type Field, text, type Value } from '../../reader'
import { group, optional } from '../wording'

const named = (names: Record<number, string | undefined>, code: number | undefined): Value =>
  text(names[code ?? -1] ?? `unknown (${code})`)

const kinds = ['none', 'fixed size', 'any size', 'tuple', 'list', 'call data', 'encoded values']
const operators = {
  0: 'anything',
  1: 'all of its parts',
  2: 'any of its parts',
  3: 'none of its parts',
  5: 'matches its parts',
  6: 'some item matches',
  7: 'every item matches',
  8: 'a subset of its parts',
  15: 'equal to the Safe',
  16: 'equal to',
  17: 'greater than',
  18: 'less than',
  19: 'greater than, signed',
  20: 'less than, signed',
  21: 'fits the mask',
  22: 'as a contract decides',
  28: 'within the allowance',
  29: 'the native token sent is within the allowance',
  30: 'the number of calls is within the allowance',
}

type Condition = { parent: number; kind: number; operator: number; value: Hex }

/** Some conditions only give the shape of the arguments. */
export const isLimit = ({ operator }: Condition): boolean => ![0, 1, 2, 5].includes(operator)

/** Version 2: a tree, written flat. */
export const conditionFields = (conditions: readonly Condition[]): Field[] =>
  conditions.map(({ parent, kind, operator, value }, index) => [
    `Condition ${index + 1}`,
    group([
      ...optional(index > 0, ['Part of condition', text(parent + 1)]),
      ['Kind of value', named(kinds, kind)],
      ['Test', named(operators, operator)],
      ...optional(value !== '0x', ['Value', bytes(value)]),
    ]),
  ])

export const oneOf = 3

/** Version 1: one test for an argument. */
export const argumentField = (
  index: number | bigint,
  kind: number | undefined,
  test: number | undefined,
  values: readonly Hex[],
): Field => [
  `Argument ${BigInt(index) + 1n}`,
  group([
    ['Kind of value', named(['fixed size', 'any size', 'list'], kind)],
    ['Test', named(['equal to', 'greater than', 'less than', 'one of'], test)],
    ...values.map((value): Field => ['Value', bytes(value)]),
  ]),
]
