import { expect, onTestFinished, test, vi } from 'vitest'
import { minute } from '../../lib/core/constants'
import { createNode } from '../../lib/node/node'
import { serve } from '../../sandbox/http'
import { overRateLimit } from '../support/nodeProxy'

test("a node's pause is not ended by a clock that is put forward", async () => {
  let asked = 0
  const server = await serve(() => (++asked, overRateLimit(60)))
  onTestFinished(server.close)
  const node = createNode({ id: 1, name: 'Ethereum' }, [server.url])
  await expect(node.request('eth_blockNumber')).rejects.toMatchObject({ kind: 'rate-limited' })
  vi.setSystemTime(Date.now() + 60 * minute)
  onTestFinished(() => void vi.useRealTimers())
  await expect(node.request('eth_blockNumber')).rejects.toMatchObject({ kind: 'rate-limited' })
  expect(asked).toBe(1)
})
