import { invalid } from '../../lib/core/errors'
import type { AskedNode, Surroundings } from '../../lib/formats/surroundings'
import { signedByContracts } from '../../lib/node/contractProofs'
import { readSafe } from '../../lib/node/readSafe'
import type { ConnectedNode } from '../connectNode'
import { followLink } from './followLink'
import { assertServes } from './sourcesFor'

function asked(connected: ConnectedNode): AskedNode {
  return {
    chainId: connected.node.chainId,
    async versionOf({ chainId, safe }) {
      assertServes(connected, chainId)
      const lookup = await readSafe(connected.node, safe).finally(connected.assertAnswered)
      if (lookup.found !== 'safe') throw invalid(`The node finds no Safe at ${safe}. ${lookup.reason}`)
      return lookup.state.version
    },
    async isSignedByContract(proof) {
      assertServes(connected, proof.chainId)
      return (await signedByContracts(connected.node, [proof]).finally(connected.assertAnswered)).length > 0
    },
  }
}

/** The node is asked only for a file that needs it. */
export const surroundingsOf = (
  connect: (() => Promise<ConnectedNode>) | undefined,
  service: URL | undefined,
): Surroundings => ({
  connect: connect && (async () => asked(await connect())),
  follow: (pointer) => followLink(pointer, service),
})
