import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { loadPlaywright } from '../peers'

export const onPath = (...names: string[]): string | undefined =>
  names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync)

// Google Chrome is no candidate: since version 137 it ignores --load-extension.
export const installedChromium = (): string | undefined =>
  [
    process.env.SHARDS_CHROMIUM,
    loadPlaywright().chromium.executablePath(),
    onPath('chromium', 'chromium-browser'),
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ].find((path) => path && existsSync(path))

export const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
