// npm run dev
import { startDevSession } from './devSession'
import { root } from './paths'
import { flags, handOver } from './session'

// Exiting runs the hooks that end anvil and a build in progress.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0))

const session = await startDevSession({ ...flags, project: root, log: console.log })
await handOver(session)
await session.close()
process.exit(0)
