import type { Address } from 'viem'
import { inField } from '../../core/fields'
import { command, type InputOf } from '../state/worker'

/** The address that the user means by what they typed into `field`. An error belongs to that field. */
export const resolveField = (field: string, typed: InputOf<'resolveRecipient'>[0]): Promise<Address> =>
  inField(field, () => command('resolveRecipient', typed))
