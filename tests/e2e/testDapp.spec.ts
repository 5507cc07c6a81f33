import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { startSite } from '../../sandbox/site'
import { expect, test } from './fixtures'
import { granting } from './owner'

const root = 'node_modules/@metamask/test-dapp/dist'
const types = { html: 'text/html', js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml' }

// Notes how each provider call ends, and changes none.
const record = `window.calls = []; const { request } = ethereum; ethereum.request = (call) => { const entry = { method: call.method }; calls.push(entry); return request(call).then((result) => { entry.outcome = 'works'; return result }, (error) => { entry.outcome = error.code + ' ' + error.message; throw error }) }`

test("MetaMask's test dapp: each button works or fails with a clear error, as the docs say @slow", async ({
  sandbox,
  setUp,
  using,
}) => {
  test.setTimeout(400_000)
  const world = await setUp()
  const site = await using(
    startSite({
      routes({ url }) {
        const path = root + (url.pathname === '/' ? '/index.html' : url.pathname)
        return existsSync(path)
          ? {
              body: readFileSync(path),
              headers: { 'content-type': types[path.split('.').at(-1)] ?? 'text/plain' },
            }
          : { status: 404 }
      },
    }),
  )
  await world.browser.command('editSite', { origin: site.url, asMetaMask: true })
  await world.browser.command('connectSite', { origin: site.url, safe: world.safeId })
  const page = await world.browser.context.newPage()
  await page.addInitScript(`addEventListener('DOMContentLoaded', () => { ${record} })`)
  await page.goto(site.url)
  await expect(page.locator('#accounts')).toHaveText(new RegExp(world.safe, 'i'))

  const outcomes: Record<string, string[]> = {}
  const ids = await page.locator('button[id]').evaluateAll((buttons) => buttons.map(({ id }) => id))
  // Two would end the session for the rest, and one adds a blank call to the page's own batch.
  for (const id of [
    ...ids.filter((each) => !/revoke.*Permission|switchEthereumChain|AddCall/i.test(each)),
    'eip5792AddCall',
    'switchEthereumChain',
    'revokeAccountsPermission',
  ]) {
    const clicking = page.evaluate(async (name) => {
      const [button, { calls }] = [document.getElementById(name) as HTMLButtonElement, window as any]
      if (button.disabled || button.hidden) return 'not offered by the page'
      const from = calls.length
      button.click()
      const own = () =>
        calls
          .slice(from)
          .filter(
            ({ method }) => !/^eth_(chainId|accounts|blockNumber|get(Block|Trans|Logs))|^net_/.test(method),
          )
      for (
        let count = -1;
        count !== own().length || own().some(({ outcome }) => !outcome);
        await new Promise((resolve) => setTimeout(resolve, 350))
      )
        count = own().some(({ outcome }) => !outcome) ? -1 : own().length
      return own().length === 0
        ? 'makes no wallet request'
        : (own().find(({ outcome }) => outcome !== 'works')?.outcome ?? 'works')
    }, id)
    const outcome = await granting(world, clicking, { rejectsFailures: true })
    const kind = outcome
      .replace(/0x[0-9a-f]+/gi, '0x…')
      .replace(/\s+/g, ' ')
      .slice(0, 110)
    outcomes[kind] = [...(outcomes[kind] ?? []), id]
  }
  const rows = Object.entries(outcomes)
    .map(([outcome, names]) => `| ${outcome} | ${names.join(', ')} |`)
    .join('\n')
  writeFileSync('.output/test-dapp.md', `${rows}\n`)
  expect(
    await sandbox.chain.client.getCode({
      address: (await page.locator('#erc20TokenAddresses').innerText()) as any,
    }),
    "the page's token is where it thinks",
  ).toBeDefined()
  expect(readFileSync('tests/fixtures/test-dapp.md', 'utf8')).toContain(rows)
})
