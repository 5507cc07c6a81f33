// npm run -s inspect -- FILE...
import { main } from '../cli/main'

// npm runs scripts in the project's folder, but the user means their own.
process.chdir(process.env.INIT_CWD ?? '.')
await main(['inspect', ...process.argv.slice(2)])
