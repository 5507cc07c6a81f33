import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { briefAddress } from '../../lib/core/text'
import { Sentence } from '../../lib/ui/kit/Sentence'

const address = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8'
const drawn = (component: any, text: string) => renderToStaticMarkup(createElement(component, null, text))

test('a shortened address has four digits at each end, and stays on one line', () => {
  expect(briefAddress(address)).toBe('0x7099…79C8')
  expect(drawn(Sentence, 'Pay 0x7099…79C8')).toContain('<span class="unbroken">0x7099…79C8</span>')
})
