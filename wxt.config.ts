import { defineConfig } from 'wxt'
import { registryFiles } from './lib/safe/descriptors/registry'
import { bareScripts } from './scripts/bareScripts'
import { collectPackages, writeNotices } from './scripts/licences'

const everySite = ['http://*/*', 'https://*/*']

const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "object-src 'none'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  // Nodes, backends and apps are the user's choice, so only their schemes can be fixed here.
  "connect-src 'self' http: https: ws: wss:",
  "frame-src 'self' http: https:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

export default defineConfig({
  modules: ['@wxt-dev/module-react'],
  imports: false,
  manifestVersion: 3,
  publicDir: 'assets/public',
  hooks: {
    // Each file that a page loads costs a trip to the browser's process, so what every screen needs is one file.
    'vite:build:extendConfig': (entrypoints, { build }) => {
      const groups = [
        {
          name: 'screens',
          test: (id: string) => !/base-ui|floating-ui|use-sync|Dialog|\/qr\/|Qr/.test(id),
          minShareCount: 3,
        },
      ]
      if (entrypoints.some(({ type }) => type === 'popup'))
        Object.assign(build?.rollupOptions?.output ?? {}, { codeSplitting: { groups } })
    },
    'build:publicAssets': (_, assets) => {
      for (const [relativeDest, content] of registryFiles())
        assets.push({ relativeDest, contents: JSON.stringify(content) })
    },
    'build:done': (wxt) => writeNotices(wxt.config.outDir),
  },
  vite: () => ({
    plugins: [bareScripts(), collectPackages()],
    build: { target: 'es2023', assetsInlineLimit: 0, modulePreload: { polyfill: false } },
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
      ...(browser === 'firefox' ? [] : ['offscreen']),
    ],
    host_permissions: everySite,
    content_security_policy: { extension_pages: policy },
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
