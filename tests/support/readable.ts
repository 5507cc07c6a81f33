import { cached } from '../../sandbox/cached'
import { type Compiled, compile } from '../../scripts/solidity'

const source = 'tests/support/Readable.sol'

export const readableContracts = async (): Promise<Compiled> =>
  JSON.parse(await cached('readable', [source], () => JSON.stringify(compile(source, 'cancun'))))
