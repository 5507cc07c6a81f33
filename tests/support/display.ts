import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { installPackage } from '../../sandbox/findBrowser'
import { onPath } from '../../workbench/browser/findChromium'

/** Linux gets a display of its own. Other systems use the one that they have. */
export function installDisplay() {
  if (process.platform !== 'linux') return
  if (!onPath('Xvfb')) installPackage(onPath('apt-get') ? 'xvfb' : 'xorg-x11-server-Xvfb')
  if (!onPath('openbox')) installPackage('openbox')
}

/** A screen with a window manager, without which no window has the focus or covers another. */
export async function startDisplay() {
  if (process.platform !== 'linux') return { env: process.env, close() {} }
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1440x900x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [number] = await once(server.stdout, 'data')
  const env = {
    ...process.env,
    DISPLAY: `:${String(number).trim()}`,
    WAYLAND_DISPLAY: '',
    XDG_SESSION_TYPE: 'x11',
  }
  const manager = spawn('openbox', ['--startup', 'echo'], { env, stdio: ['ignore', 'pipe', 'ignore'] })
  await once(manager.stdout, 'data')
  return {
    env,
    close() {
      manager.kill()
      server.kill()
    },
  }
}
