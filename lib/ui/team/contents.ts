import { count, inOneList } from '../../core/text'

/** As in "3 names and 1 ABI". It is empty when there is nothing. */
export const contentsOf = (counts: Record<string, number>): string =>
  inOneList(Object.entries(counts).flatMap(([noun, number]) => (number > 0 ? count(number, noun) : [])))
