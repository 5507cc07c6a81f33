import { defineConfig, type Entrypoint } from 'wxt'
import { registryFiles } from './lib/safe/descriptors/registry'
import { bareScripts } from './scripts/bareScripts'
import { iconFiles } from './scripts/iconFiles'
import { inlineStyles, styleHashes } from './scripts/inlineStyles'
import { lazySchemas } from './scripts/lazySchemas'
import { collectPackages, writeNotices } from './scripts/licences'
import { parsedAbis } from './scripts/parsedAbis'
import { polyfillAsModule } from './scripts/polyfillAsModule'
import { splitWorker } from './scripts/splitWorker'
import { withoutSigningCurve } from './scripts/withoutSigningCurve'

const everySite = ['http://*/*', 'https://*/*']

const policy = (): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    "object-src 'none'",
    ["style-src 'self'", ...styleHashes.values()].join(' '),
    "font-src 'self'",
    "img-src 'self' data:",
    // Nodes, backends and apps are the user's choice, so only their schemes can be fixed here.
    "connect-src 'self' http: https: ws: wss:",
    "frame-src 'self' http: https:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ')

const isSmallWindow = ({ name }: Entrypoint): boolean => name === 'popup' || name === 'approval'

export default defineConfig({
  modules: ['@wxt-dev/module-react'],
  imports: false,
  manifestVersion: 3,
  publicDir: 'assets/public',
  hooks: {
    // The two small windows have to open at once, so each is built alone, into one file with nothing of another page's.
    'entrypoints:grouped': (_, groups) => {
      const pages = groups.find((group) => Array.isArray(group) && group.some(isSmallWindow)) as Entrypoint[]
      const others = pages.filter((page) => !isSmallWindow(page))
      groups.splice(groups.indexOf(pages), 1, others, ...pages.filter(isSmallWindow).map((page) => [page]))
    },
    'vite:build:extendConfig': ([page], { build, plugins }) => {
      if (!page || !isSmallWindow(page)) return
      plugins?.push(inlineStyles())
      // Or the bundler's own helpers would be a second file.
      Object.assign(build?.rollupOptions?.output ?? {}, {
        codeSplitting: { groups: [{ name: page.name, tags: ['$initial'] }] },
      })
    },
    'build:manifestGenerated': (_, manifest) => {
      // Only now are the styles' hashes known.
      manifest.content_security_policy = { extension_pages: policy() }
      const { background } = manifest
      // Firefox's background is a page, which cannot import a script later.
      if (background && 'scripts' in background) (background.scripts as string[]).unshift('worker.js')
    },
    'build:publicAssets': async (_, assets) => {
      for (const [relativeDest, contents] of await iconFiles()) assets.push({ relativeDest, contents })
      for (const [relativeDest, content] of registryFiles())
        assets.push({ relativeDest, contents: JSON.stringify(content) })
    },
    'build:done': (wxt) => writeNotices(wxt.config.outDir),
  },
  vite: ({ browser }) => ({
    plugins: [
      bareScripts(),
      lazySchemas(),
      parsedAbis(),
      polyfillAsModule(),
      withoutSigningCurve(),
      browser !== 'firefox' && splitWorker(),
      collectPackages(),
    ],
    build: {
      target: 'es2023',
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1000,
      modulePreload: { polyfill: false },
    },
  }),
  // docs/permissions.md gives the reason for each permission.
  manifest: ({ browser }) => ({
    name: 'Shards',
    permissions: [
      'storage',
      'unlimitedStorage',
      'alarms',
      'notifications',
      'scripting',
      'declarativeNetRequestWithHostAccess',
      'browsingData',
      ...(browser === 'firefox' ? [] : ['offscreen']),
    ],
    host_permissions: everySite,
    ...(browser === 'firefox'
      ? {
          browser_specific_settings: {
            gecko: {
              id: '{6f1d3c0a-52b7-4c8e-9a41-7be05d2c9f13}',
              strict_min_version: '140.0',
              // Mozilla counts all that leaves the browser, also for a host of the user's own choosing.
              data_collection_permissions: {
                required: [
                  'financialAndPaymentInfo',
                  'browsingActivity',
                  'websiteContent',
                  'authenticationInfo',
                ],
              },
            },
          },
        }
      : { minimum_chrome_version: '120', externally_connectable: { matches: everySite } }),
  }),
})
