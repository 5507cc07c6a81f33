import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { Abi, Hex } from 'viem'

const require = createRequire(import.meta.url)

type Output = {
  errors?: { severity: string; formattedMessage: string }[]
  contracts: {
    source: Record<string, { abi: Abi; evm: Record<'bytecode' | 'deployedBytecode', { object: string }> }>
  }
}

export type Compiled = Record<string, { abi: Abi; bytecode: Hex; deployedBytecode?: Hex }>

/** Compiles one Solidity file, whose imports are npm packages. */
export function compile(path: string, evmVersion: string): Compiled {
  const input = {
    language: 'Solidity',
    sources: { source: { content: readFileSync(path, 'utf8') } },
    settings: {
      evmVersion,
      optimizer: { enabled: true, runs: 1 },
      metadata: { appendCBOR: false },
      outputSelection: { source: { '*': ['abi', 'evm.bytecode.object', 'evm.deployedBytecode.object'] } },
    },
  }
  const read = (name: string): { contents: string } => ({
    contents: readFileSync(require.resolve(name), 'utf8'),
  })
  const output: Output = JSON.parse(require('solc').compile(JSON.stringify(input), { import: read }))
  const error = output.errors?.find(({ severity }) => severity === 'error')
  if (error) throw new Error(error.formattedMessage)
  return Object.fromEntries(
    Object.entries(output.contracts.source).map(([name, { abi, evm }]) => [
      name,
      { abi, bytecode: `0x${evm.bytecode.object}`, deployedBytecode: `0x${evm.deployedBytecode.object}` },
    ]),
  )
}
