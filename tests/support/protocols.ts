import { cached } from '../../sandbox/cached'
import { type Compiled, compile } from '../../scripts/solidity'

const source = 'tests/support/Protocols.sol'

/** The contracts that a treasury meets, and those that thieves dress up as them. */
export const protocols = async (): Promise<Compiled> =>
  JSON.parse(await cached('protocols', [source], () => JSON.stringify(compile(source, 'cancun'))))
