import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { briefAddress } from '../../lib/core/text'
import { Clipped } from '../../lib/ui/kit/Clipped'
import { Sentence } from '../../lib/ui/kit/Sentence'

const address = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8'
const drawn = (component: any, text: string) => renderToStaticMarkup(createElement(component, null, text))

test('a shortened address has four digits at each end, and stays on one line', () => {
  expect(briefAddress(address)).toBe('0x7099…79C8')
  expect(drawn(Sentence, 'Pay 0x7099…79C8')).toContain('<span class="unbroken">0x7099…79C8</span>')
})

test.each([
  ['Send 1 ETH to 0x7099…79C8', '>Send 1 ETH to </span>0x7099…79C8'],
  [address, '>0x70997970C51812dc3A010C7d01b50e0d17dc</span>79C8'],
])('a narrow row keeps the end of "%s"', (text, end) => {
  expect(drawn(Clipped, text).slice(-end.length)).toBe(end)
})
