// npm run sandbox
import { startSandbox } from './sandbox'

// Exiting runs the hook that ends anvil. The servers end with this process.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0))

console.log(JSON.stringify((await startSandbox()).summary))
