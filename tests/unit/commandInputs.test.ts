import { expect, test } from 'vitest'
import { parse } from '../../lib/core/schemas'
import { commandInputs } from '../../lib/worker/commandInputs'

const take = (name: string, input: unknown) => parse(commandInputs[name], input, name)

test('every command that takes input refuses rubbish', () => {
  const lenient = Object.keys(commandInputs).filter(
    (name) => commandInputs[name] === commandInputs.cancelPairing,
  )
  for (const name of Object.keys(commandInputs).filter((each) => !lenient.includes(each)))
    for (const rubbish of [undefined, 5, 'text']) expect(() => take(name, rubbish), name).toThrow()
  expect(lenient.length).toBeLessThan(12)
})

test('an error names the command and the field', () => {
  const calls = [{ to: '0x12', value: 1n, data: '0x', operation: 0 }]
  expect(() => take('requestTransaction', { safe: 's', calls })).toThrow(
    'requestTransaction: calls, item 1, to must be an address.',
  )
  expect(() => take('runQuery', { name: 'apps', input: {} })).toThrow('apps: chainId')
})

test('a change to some fields brings no default of the others with it', () => {
  expect(take('saveSettings', { theme: 'dark' })).toEqual({ theme: 'dark' })
  expect(take('editSite', { origin: 'https://a.test', replyEarly: true })).toEqual({
    origin: 'https://a.test',
    replyEarly: true,
  })
  expect(take('saveApp', { id: 'https://a.test/', name: 'A', isPinned: true })).toEqual({
    id: 'https://a.test/',
    name: 'A',
    isPinned: true,
  })
})
