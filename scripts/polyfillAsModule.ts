import type { Plugin } from 'vite'

/**
 * The polyfill is CommonJS, and a bundler's bridge to it reads every property of `browser`. That makes the browser set up
 * each of its APIs, used or not, whenever the worker or a screen starts. As a module it needs no bridge.
 */
export const polyfillAsModule = (): Plugin => ({
  name: 'polyfill-as-module',
  enforce: 'pre',
  transform: (code, id) =>
    id.endsWith('/webextension-polyfill/dist/browser-polyfill.js')
      ? `const exports = {}, module = { exports };\n${code}\nexport default module.exports`
      : undefined,
})
