import { expect, test } from 'vitest'
import { placeBeside } from '../../lib/worker/placeBeside'

const screen = { left: 0, top: 0, width: 1440, height: 900 }

test.each([
  ['the approval window', { left: 600, top: 10, width: 460, height: 780 }],
  ['the approval window at the left edge', { left: 0, top: 0, width: 460, height: 780 }],
  ['a tab that leaves a strip free', { left: 10, top: 10, width: 1050, height: 880 }],
])('the signer window is on the screen and clear of %s', (_, review) => {
  const { left, width } = placeBeside(review, screen)
  expect(left + width <= review.left || left >= review.left + review.width).toBe(true)
  expect(left >= 0 && left + width <= screen.width).toBe(true)
})

test('over a tab that fills the screen, it covers only the navigation', () => {
  expect(placeBeside(screen, screen)).toMatchObject({ left: 0, width: 240 })
})
