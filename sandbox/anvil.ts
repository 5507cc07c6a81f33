import { spawn } from 'node:child_process'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

function binary(): string {
  const name = `@foundry-rs/anvil-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`
  return join(
    dirname(createRequire(import.meta.url).resolve(`${name}/package.json`)),
    'bin',
    process.platform === 'win32' ? 'anvil.exe' : 'anvil',
  )
}

export async function startAnvil(
  chainId: number,
  options: string[] = [],
): Promise<{ url: string; close(): void }> {
  const child = spawn(
    binary(),
    ['--host', '127.0.0.1', '--port', '0', '--chain-id', String(chainId), ...options],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  )
  const close = () => {
    process.off('exit', close)
    child.kill('SIGKILL')
  }
  process.on('exit', close)
  const host = await new Promise<string>((resolve, reject) => {
    let output = ''
    child.on('error', reject).on('exit', (code) => reject(new Error(`anvil ended with status ${code}`)))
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
