import { createHash } from 'node:crypto'
import type { Plugin, Rollup } from 'vite'

const link = /<link rel="stylesheet"[^>]* href="\/([^"]+)">/

/** By page, the source by which the security policy allows its styles and no others. */
export const styleHashes = new Map<string, string>()

/** Moves a page's style sheet into its HTML, since each file that a window loads delays it. */
export const inlineStyles = (): Plugin => ({
  name: 'inline-styles',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      const page = Object.values(bundle).find(({ fileName }) =>
        fileName.endsWith('.html'),
      ) as Rollup.OutputAsset
      page.source = String(page.source).replace(link, (_, sheet: string) => {
        const styles = String((bundle[sheet] as Rollup.OutputAsset).source)
        delete bundle[sheet]
        styleHashes.set(page.fileName, `'sha256-${createHash('sha256').update(styles).digest('base64')}'`)
        return `<style>${styles}</style>`
      })
    },
  },
})
