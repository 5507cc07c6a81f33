import { appUrl } from '../../lib/apps/savedApps'
import { messageOf } from '../../lib/core/errors'
import { hasDisplay } from '../../workbench/browser/findChromium'
import { assertChainOptions, type ChainOptions } from '../../workbench/chain/chainOptions'
import { parseOptions, UsageError } from '../command'

export type DevOptions = {
  chain: ChainOptions
  app?: string
  profile?: string
  browser: 'window' | 'headless' | 'none'
}

const usualPort = 8545

export function readOptions(args: string[]): DevOptions {
  const { values, positionals } = parseOptions(args, {
    app: { type: 'string' },
    node: { type: 'string' },
    fork: { type: 'string' },
    safe: { type: 'string' },
    'safe-version': { type: 'string' },
    port: { type: 'string' },
    profile: { type: 'string' },
    headless: { type: 'boolean' },
    'no-browser': { type: 'boolean' },
  })
  const { app, node, fork, safe, profile } = values
  if (positionals.length > 0) throw new UsageError('This command takes only options. Name an app with --app.')
  const port = values.port === undefined ? undefined : Number(values.port)
  const chain = { node, fork, safe, port, safeVersion: values['safe-version'] as ChainOptions['safeVersion'] }
  try {
    assertChainOptions(chain, (option) => `--${option.replace('Version', '-version')}`)
    if (app !== undefined) appUrl(app)
  } catch (cause) {
    throw new UsageError(messageOf(cause), { cause })
  }
  if (values['no-browser'] && (app || profile || values.headless))
    throw new UsageError('--app, --profile and --headless need a browser, so leave out --no-browser.')
  const shown = values.headless || !hasDisplay ? 'headless' : 'window'
  return {
    chain: { ...chain, port: port ?? usualPort },
    app,
    profile,
    browser: values['no-browser'] ? 'none' : shown,
  }
}
