import { spawn } from 'node:child_process'
import { dirname, join } from 'node:path'
import { findPeerFile, missingPeer } from '../peers'

export type Anvil = { url: string; close(): void }

/** npm's anvil, or else Foundry's own on the PATH. */
function binary(): string {
  const name = `@foundry-rs/anvil-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`
  const manifest = findPeerFile(`${name}/package.json`)
  const file = process.platform === 'win32' ? 'anvil.exe' : 'anvil'
  return manifest ? join(dirname(manifest), 'bin', file) : file
}

function ended(status: number | null, complaint: string, port: number): Error {
  if (/address already in use|only one usage/i.test(complaint))
    return new Error(
      `Port ${port} is taken. If your own node runs there, name it as the node. Otherwise choose another port.`,
    )
  // A fork's URL may hold a key.
  const words = complaint
    .replace(/(https?|wss?):\/\/\S+/g, '(a URL)')
    .replace(/\s+/g, ' ')
    .trim()
  return new Error(`anvil ended with status ${status}. ${words}`)
}

/** Port 0 takes any free one. */
export async function startAnvil(chainId: number, options: string[] = [], port = 0): Promise<Anvil> {
  const child = spawn(
    binary(),
    ['--host', '127.0.0.1', '--port', String(port), '--chain-id', String(chainId), ...options],
    {
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  )
  const close = (): void => {
    process.off('exit', close)
    child.kill('SIGKILL')
  }
  process.on('exit', close)
  const host = await new Promise<string>((resolve, reject) => {
    let [output, complaint] = ['', '']
    child.stderr.on('data', (part: Buffer) => {
      complaint = `${complaint}${part}`.slice(0, 10_000)
    })
    child.on('error', (error: NodeJS.ErrnoException) =>
      reject(error.code === 'ENOENT' ? missingPeer('anvil', '@foundry-rs/anvil') : error),
    )
    child.on('close', (status) => reject(ended(status, complaint, port)))
    child.stdout.on('data', function listen(part: Buffer) {
      output += part
      const listening = /Listening on (\S+)\s/.exec(output)?.[1]
      if (!listening) return
      child.stdout.off('data', listen).resume()
      resolve(listening)
    })
  })
  return { url: `http://${host}`, close }
}
