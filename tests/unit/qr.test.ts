import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { Qr, qrCapacity } from '../../lib/ui/kit/Qr'

/** A code of version v is 17 + 4v modules wide, and has a border of 4 on each side. */
function versionFor(length: number) {
  const markup = renderToStaticMarkup(createElement(Qr, { text: 'x'.repeat(length), label: 'Code' }))
  const width = /viewBox="0 0 (\d+)/.exec(decodeURIComponent(markup))?.[1]
  return (Number(width) - 8 - 17) / 4
}

test('a QR code grows with its text from version 1 to version 40', () => {
  expect([versionFor(1), versionFor(qrCapacity)]).toEqual([1, 40])
  expect(() => versionFor(qrCapacity + 1)).toThrow()
})
