import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'

export async function runIn(cwd: string, [program, ...args]: string[], env = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  return {
    stdout,
    stderr,
    status,
    get lines(): any[] {
      return stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line))
    },
  }
}
