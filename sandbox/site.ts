import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { bundle } from './bundle'
import { type Answer, type Asked, type Served, serve } from './http'
import { fromRoot } from './paths'

export const html = (body: string, headers: Record<string, string> = {}): Answer => ({
  headers: { 'content-type': 'text/html; charset=utf-8', ...headers },
  body: `<!doctype html><html lang="en"><meta charset="utf-8"><title>Example</title>${body}</html>`,
})

export const script = (body: string): Answer => ({
  headers: { 'content-type': 'text/javascript; charset=utf-8' },
  body,
})

const examples = fromRoot('sandbox/pages')

type Options = {
  /** The folder of its pages, if they are not the examples. */
  pages?: string
  home?: string
  config?: unknown
  headers?: Record<string, string>
  alias?: Record<string, string>
  routes?(asked: Asked): Answer | undefined | Promise<Answer | undefined>
}

/** One origin. "/name" is a page that runs name.tsx of `pages`, and "/" is the page `home`, or a blank one. */
export function startSite({
  pages = examples,
  home = 'blank',
  config = {},
  headers,
  alias,
  routes,
}: Options = {}): Promise<Served> {
  return serve(async (asked) => {
    const custom = await routes?.(asked)
    if (custom) return custom
    const [name = '', extension] = (asked.url.pathname.slice(1) || home).split('.')
    if (name === 'blank') return html('<h1>Blank</h1>', headers)
    if (name === 'style')
      return { headers: { 'content-type': 'text/css' }, body: readFileSync(join(examples, 'style.css')) }
    if (name === 'config') return script(`window.config = ${JSON.stringify(config)}`)
    const entry = join(pages, `${name}.tsx`)
    if (!/^\w+$/.test(name) || !existsSync(entry)) return { status: 404 }
    if (extension === 'js') return script(await bundle(entry, alias))
    return html(
      `<link rel="stylesheet" href="/style.css"><main id="root"></main><script src="/config.js"></script><script src="/${name}.js"></script>`,
      headers,
    )
  })
}
