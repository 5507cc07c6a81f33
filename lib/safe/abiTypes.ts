import type { AbiParameter } from 'viem'

/** A list's item and its fixed length, if it has one. */
export function listIn<Typed extends { type: string }>(
  typed: Typed,
): { item: Typed; length?: number } | undefined {
  const [, type, length] = /^(.+)\[(\d*)\]$/.exec(typed.type) ?? []
  return type ? { item: { ...typed, type }, length: length ? Number(length) : undefined } : undefined
}

export const componentsOf = (parameter: AbiParameter): readonly AbiParameter[] | undefined =>
  parameter.type === 'tuple' && 'components' in parameter ? parameter.components : undefined
