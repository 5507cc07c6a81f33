import type { Plugin } from 'vite'

const wrapper = /^\0virtual:wxt-(?:content-script-(?:main|isolated)-world|unlisted-script)-entrypoint\?(.+)$/

const manifestOptions = /^ {2}(include|matches|runAt|allFrames|world): .*\n/gm

/**
 * WXT wraps each injected script in a logger and leaves its result in a global variable. In a page's world,
 * `var provider` breaks every site that declares a `provider` of its own. So the scripts are built bare.
 */
export const bareScripts = (): Plugin => ({
  name: 'bare-scripts',
  enforce: 'pre',
  load(id) {
    const entrypoint = wrapper.exec(id)?.[1]
    return entrypoint && `import script from ${JSON.stringify(entrypoint)}; script.main()`
  },
  // A content script's options are for the manifest, and no page needs to load them.
  transform(code, id) {
    const isBuilt = this.environment.mode === 'build' && /entrypoints\/[\w.]*content\/index\.ts$/.test(id)
    return isBuilt ? code.replace(manifestOptions, '') : undefined
  },
  // WXT ends each script with that variable's name.
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === 'chunk' && wrapper.test(file.facadeModuleId ?? ''))
          file.code = file.code.replace(/\n\w+;\s*$/, '')
    },
  },
})
