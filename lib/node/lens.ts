import {
  type Abi,
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  type ContractFunctionReturnType,
  concatHex,
  decodeAbiParameters,
  decodeFunctionResult,
  encodeAbiParameters,
  encodeFunctionData,
  type Hex,
  parseAbiParameters,
  zeroHash,
} from 'viem'
import { failure, isKind } from '../core/errors'
import { chunks } from '../core/lists'
import { lensBytecode } from './lens.generated'
import type { Node } from './node'
import { blockTagOf, inBulk, pinTo, send } from './send'

/** One question for the chain. Its answer is `undefined` when the contract reverts or replies with something else. */
export type Read<T> = { target: Address; data: Hex; decode(result: Hex): T }

type Answers<Reads> = {
  -readonly [Index in keyof Reads]: Reads[Index] extends Read<infer T> ? T | undefined : never
}

const input = parseAbiParameters('(address target, bytes data)[]')
const output = parseAbiParameters('uint256 chainId, uint256 block, bytes[] results')
const accountOutput = parseAbiParameters('uint256 balance, bytes32 codeHash, bool isContract')

// Creation code may be 48 KB long and may return 24 KB.
export const readsPerCall = 100

export function read<const A extends Abi, Name extends ContractFunctionName<A, 'view' | 'pure'>>(
  target: Address,
  abi: A,
  functionName: Name,
  args?: ContractFunctionArgs<A, 'view' | 'pure', Name>,
): Read<ContractFunctionReturnType<A, 'view' | 'pure', Name>> {
  const item = { abi, functionName, args } as { abi: Abi; functionName: string }
  return {
    target,
    data: encodeFunctionData(item),
    decode: (data) => decodeFunctionResult({ ...item, data }) as never,
  }
}

export const mapRead = <T, U>(question: Read<T>, convert: (answer: T) => U): Read<U> => ({
  ...question,
  decode: (result) => convert(question.decode(result)),
})

export const account = (target: Address): Read<{ balance: bigint; codeHash?: Hex; isContract: boolean }> => ({
  target,
  data: '0x',
  decode(result) {
    const [balance, codeHash, isContract] = decodeAbiParameters(accountOutput, result)
    return { balance, codeHash: codeHash === zeroHash ? undefined : codeHash, isContract }
  },
})

function attempt<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

/** The creation code that makes `reads`. */
export const encodeReads = (reads: readonly Read<unknown>[]): Hex =>
  concatHex([lensBytecode, encodeAbiParameters(input, [reads])])

export function decodeReads<const Reads extends readonly Read<unknown>[]>(
  chainId: number,
  reads: Reads,
  reply: unknown,
): { block: bigint; answers: Answers<Reads> } {
  const decoded = attempt(() => decodeAbiParameters(output, reply as Hex))
  if (decoded?.[2].length !== reads.length) throw failure('bad-reply', "The node's reply cannot be read.")
  const [reported, block, results] = decoded
  if (reported !== BigInt(chainId))
    throw failure(
      'node-unreachable',
      `The node for chain ${chainId} serves chain ${reported}. Correct it in the options.`,
    )
  return {
    block,
    answers: reads.map(({ decode }, index) => attempt(() => decode(results[index] as Hex))) as Answers<Reads>,
  }
}

/** Makes up to 100 reads in one request, all at one block. */
export async function readAtOnce<const Reads extends readonly Read<unknown>[]>(
  node: Node,
  reads: Reads,
): Promise<{ block: bigint; answers: Answers<Reads> }> {
  return decodeReads(
    node.chainId,
    reads,
    await send(node, 'eth_call', [{ data: encodeReads(reads) }, blockTagOf(node)]),
  )
}

/** A few contracts can use up the node's gas or the reply's room between them, so a refused call is made in halves. */
async function readInParts<T>(
  node: Node,
  reads: readonly Read<T>[],
): Promise<{ block: bigint; answers: (T | undefined)[] }> {
  try {
    const { block, answers } = await readAtOnce(node, reads)
    return { block, answers: answers as (T | undefined)[] }
  } catch (error) {
    if (!isKind(error, 'node-refused')) throw error
  }
  // A contract is to blame only if the node takes the same call without it.
  if (reads.length === 1) return { block: (await readAtOnce(node, [])).block, answers: [undefined] }
  const half = Math.ceil(reads.length / 2)
  const { block, answers } = await readInParts(node, reads.slice(0, half))
  const rest = await readInParts(pinTo(node, block), reads.slice(half))
  return { block, answers: [...answers, ...rest.answers] }
}

/** Makes any number of reads, all at one block: the node's pinned one, or else that of the first call. */
export async function readAll<T>(node: Node, reads: readonly Read<T>[]): Promise<(T | undefined)[]> {
  const [first, ...others] = chunks(reads, readsPerCall)
  if (!first) return []
  const { block, answers } = await readInParts(node, first)
  const rest = await Promise.all(others.map((part) => readInParts(inBulk(pinTo(node, block)), part)))
  return [...answers, ...rest.flatMap((part) => part.answers)]
}
