import { writeFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { parseEther } from 'viem'
import { alice, bob, carol } from '../../sandbox/chain'
import { createAirGapped, filmOf, pictureOf } from '../support/devices/airGapped'
import { expectAnnounced, openChooser } from './devices'
import { approvalOf, audit, expect, press, receiptOf, test } from './fixtures'

const choose = (page: Page, buffer: Buffer) =>
  page.getByLabel('Choose a picture').setInputFiles({ name: 'code.png', mimeType: 'image/png', buffer })

test('the main job with an air-gapped device, through the camera and through pictures', async ({
  sandbox: { chain },
  setUp,
  openDapp,
}, testInfo) => {
  const film = testInfo.outputPath('camera.y4m')
  const holdUp = (codes: string[]) => writeFileSync(film, filmOf(codes))
  const device = createAirGapped()
  holdUp(device.exportKey())
  const camera = [
    '--use-fake-device-for-media-stream',
    '--use-fake-ui-for-media-stream',
    `--use-file-for-fake-video-capture=${film}`,
  ]
  const world = await setUp({ connect: false, args: camera })
  const { browser, safe } = world

  const page = await openChooser(world, 'Air-gapped device')
  await expect(page.getByRole('list', { name: 'Owners of your Safes' }).getByRole('listitem')).toContainText([
    alice,
    bob,
    carol,
  ])
  await press(page, 'Connect 3 accounts')

  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  const review = await approvalOf(browser)
  async function scanRequest() {
    const { screens, answer, pictures } = await device.scan(() =>
      review.getByAltText('The request, for').screenshot(),
    )
    expect(pictures).toBeGreaterThan(1)
    await expectAnnounced(review, screens)
    return answer
  }
  await press(review, 'Sign')
  const signature = await scanRequest()
  await audit(review, 'qr-request')
  await browser.killWorker()
  holdUp([signature])
  await press(review, 'Scan the signature')

  await press(review, 'Execute')
  const execution = await scanRequest()
  await press(review, 'Scan the signature')
  await expect(review.getByRole('alert')).toContainText('This code answers an earlier request.')
  await audit(review, 'qr-scan')
  await choose(review, pictureOf(execution))
  expect((await receiptOf(dapp)).status).toBe('success')
  expect(await chain.client.getBalance({ address: safe })).toBe(parseEther('99'))
})

test('with no camera, a series of codes is read from pictures, and a wrong picture says why', async ({
  setUp,
}) => {
  const world = await setUp({ connect: false })
  const page = await openChooser(world, 'Air-gapped device')
  await expect(page.getByRole('button', { name: 'Try the camera again' })).toBeVisible()
  for (const [file, error] of [
    [Buffer.from('text'), 'not a picture'],
    [await page.screenshot(), 'No QR code was found'],
    [pictureOf('https://example.test'), "This code is not a device's export"],
  ] as const) {
    await choose(page, file)
    await expect(page.getByRole('alert')).toContainText(error)
  }
  await audit(page, 'qr-connect')
  const [first, ...rest] = createAirGapped().exportAccounts()
  await choose(page, pictureOf(first))
  await expect(page.getByText(/^Read \d+% of a series/)).toBeVisible()
  for (const code of rest) await choose(page, pictureOf(code))
  await press(page, 'Connect 1 account')
  await expect
    .poll(() => world.browser.rows('connections'))
    .toMatchObject([{ name: 'Keystone', accounts: [alice] }])
})
