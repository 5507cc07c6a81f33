// What every page pays for having a wallet installed, whether or not it is a dapp.

import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chunks } from '../../lib/core/lists'
import { bundle } from '../../sandbox/bundle'
import { html, startSite } from '../../sandbox/site'
import { builtExtension } from '../../workbench/browser/launchExtension'
import { launchUnattended } from '../support/unattended'
import { extensionOf, type Line } from './measure'

const paths = ['bare', 'ours', 'metamask']

/** Opens `url` in a new browser that has these extensions. */
type Visit = (extensions: string[], url: string) => Promise<{ close(): Promise<unknown> }>
export type Subject = { extension: string; visit: Visit; rounds: number; suffix?: string }

/** As deaf to outliers as the median, but finer than the page's clock, which ticks in tenths of a millisecond. */
function meanOfMiddle(values: number[]) {
  const middle = values.toSorted((a, b) => a - b).slice(values.length / 4, -values.length / 4)
  return middle.reduce((sum, value) => sum + value) / middle.length
}

/** Every order of the three comes up equally often. */
function pathAt(load: number) {
  const round = Math.floor(load / 3)
  return paths[(round + (load % 3) * (1 + (Math.floor(round / 3) % 2))) % 3]
}

/**
 * Two browsers of the same kind differ by more than we add. So one tab loads all three pages, and each wallet's
 * manifest is narrowed to a path of its own.
 */
async function addedToLoad(
  { visit, rounds }: Subject,
  manifest,
  scripts: Record<string, string>,
  metamask: string,
) {
  const matches = ['http://*/ours*']
  const ours = extensionOf(
    {
      background: manifest.background.scripts ? undefined : { service_worker: 'background.js' },
      content_scripts: manifest.content_scripts.map((script) => ({
        ...script,
        matches,
        js: script.js.map((file) => file.split('/').at(-1)),
      })),
      externally_connectable: manifest.externally_connectable && { matches },
    },
    {
      'background.js': '',
      ...Object.fromEntries(Object.entries(scripts).map(([file, text]) => [file.split('/').at(-1), text])),
    },
  )
  const theirs = extensionOf(
    {
      content_scripts: [
        { matches: ['http://*/metamask*'], js: ['page.js'], run_at: 'document_start', world: 'MAIN' },
      ],
    },
    { 'page.js': metamask },
  )
  const loads: { path: string; delay: number; has: string }[] = []
  let finish = () => {}
  const finished = new Promise<void>((resolve) => {
    finish = resolve
  })
  // Each page reports in the address by which it asks for the next. Its time counts from the making of its document: no
  // wallet's script runs before that, and the browser's work until then would double the noise.
  const pageFor = (next: string, wait: number) =>
    html(
      `<script>
        const delay = performance.now() - (performance.timing.domLoading - performance.timing.navigationStart)
        const report = { path: location.pathname.slice(1), delay, has: String([!!window.ethereum, !!window.ethereum?.isShards, !!window.chrome?.runtime]) }
        onload = () => setTimeout(() => location.replace('/${next}?' + JSON.stringify(report)), ${wait})
      </script>`,
      { 'cache-control': 'no-store' },
    )
  const site = await startSite({
    routes({ url }) {
      if (url.pathname === '/') return pageFor(pathAt(0), 3000)
      if (!url.search) return { status: 404 }
      const report = JSON.parse(decodeURIComponent(url.search.slice(1)))
      if (report.path) loads.push(report)
      if (loads.length < rounds * 3) return pageFor(pathAt(loads.length + 1), 15)
      finish()
      return { status: 204 }
    },
  })
  const browser = await visit([ours, theirs], site.url)
  await finished
  await browser.close()
  site.close()

  const scriptsOf = (path: string) => [
    path !== 'bare',
    path === 'ours',
    path === 'ours' && Boolean(manifest.externally_connectable),
  ]
  const wrong = loads.find(({ path, has }) => has !== `${scriptsOf(path)}`)
  if (wrong) throw new Error(`The page "${wrong.path}" has the wrong scripts.`)
  const samples = chunks(loads, 3).map((round) =>
    Object.fromEntries(round.map(({ path, delay }) => [path, delay])),
  )
  const added = (path: string) => meanOfMiddle(samples.map((sample) => sample[path] - sample.bare))
  return { ours: added('ours'), baseline: added('metamask') }
}

export async function injectionInto(subject: Subject): Promise<Line[]> {
  const { extension, suffix = '' } = subject
  const metamask = await bundle('tests/bench/baselines/metamask.js')
  const read = (file: string) => readFileSync(`${extension}/${file}`, 'utf8')
  const manifest = JSON.parse(read('manifest.json'))
  const scripts = Object.fromEntries<string>(
    manifest.content_scripts.flatMap(({ js }) => js).map((file) => [file, read(file)]),
  )
  return [
    {
      name: `bytes injected into a page${suffix}`,
      ours: Buffer.byteLength(Object.values(scripts).join('')),
      baseline: Buffer.byteLength(metamask),
      target: 0.05,
    },
    {
      name: `ms added to a page load${suffix}`,
      ...(await addedToLoad(subject, manifest, scripts, metamask)),
      target: 0.2,
    },
  ]
}

async function visitInChromium(extensions: string[], url: string) {
  const profile = mkdtempSync(join(tmpdir(), 'shards-'))
  const browser = await launchUnattended(profile, extensions, url)
  return {
    close: () => browser.close().then(() => rmSync(profile, { recursive: true, force: true, maxRetries: 3 })),
  }
}

export const injection = () =>
  injectionInto({ extension: builtExtension, visit: visitInChromium, rounds: 600 })
