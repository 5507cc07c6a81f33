import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { startDevSession } from '../../sandbox/devSession'
import { connectDapp, press, receiptOf, signAndExecute } from '../../sandbox/mainJob'
import { fromRoot } from '../../sandbox/paths'

const sources = ['assets', 'entrypoints', 'lib', 'scripts', 'package.json', 'tsconfig.json', 'wxt.config.ts']
const building = { timeout: 120_000 }

// The test edits a copy, so that the work tree and the other tests' build stay as they are.
let project: string
test.beforeEach(() => {
  project = mkdtempSync(join(tmpdir(), 'shards-project-'))
  for (const name of sources) cpSync(fromRoot(name), join(project, name), { recursive: true })
  symlinkSync(fromRoot('node_modules'), join(project, 'node_modules'), 'junction')
})
test.afterEach(() => rmSync(project, { recursive: true, force: true }))

test('a save reaches the screens and the worker with the profile kept, also after a failed build @slow', async () => {
  test.setTimeout(400_000)
  const lines: string[] = []
  const headless = test.info().project.use.headless ?? true
  const session = await startDevSession({ project, headless, log: (line) => lines.push(line) })
  const { browser, dapp } = session
  try {
    await connectDapp(browser, dapp)
    const worker = join(project, 'entrypoints/background/index.ts')
    const source = readFileSync(worker, 'utf8')

    appendFileSync(worker, 'const = broken')
    await expect.poll(() => lines.at(-1), building).toContain('The build failed')
    const popup = await browser.open('popup.html')
    await expect(popup.getByText('Treasury').first()).toBeVisible()

    writeFileSync(worker, `${source}\nObject.assign(globalThis, { edited: 'worker' })`)
    appendFileSync(join(project, 'entrypoints/popup/main.tsx'), "document.body.append('Edited screen')")
    await expect.poll(() => lines.at(-1), building).toBe('Reloaded.')
    const reopened = browser.context.pages().find((page) => page.url().includes('/popup.html'))
    await expect(reopened.getByText('Edited screen')).toBeVisible()
    expect(await browser.context.serviceWorkers().at(-1).evaluate('globalThis.edited')).toBe('worker')

    await press(dapp, 'Send')
    await signAndExecute(await browser.approval())
    expect((await receiptOf(dapp)).status).toBe('success')
  } finally {
    await session.close()
  }
})
