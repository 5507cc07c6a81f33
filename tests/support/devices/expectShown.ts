import { deepStrictEqual } from 'node:assert'
import type { Shown } from './standIn'

/** The same screens in the same order and letter case. Where Shards has a note, the device adds a name of its own. */
export function expectShown(shown: Shown[], announced: { label: string; value?: string; note?: string }[]) {
  deepStrictEqual(
    announced.map(({ label, value = '' }) => [label, value]),
    shown.map(([label, value], at) => [
      label,
      announced[at]?.note ? (announced[at].value ? value.split(' ')[0] : '') : value,
    ]),
  )
}
