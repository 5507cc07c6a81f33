import { numberToHex } from 'viem'
import { post } from '../../sandbox/http'
import { startNodeProxy } from './nodeProxy'

/**
 * anvil cannot mine millions of blocks, so this node counts each of its blocks as `stretch` blocks, of which all but the first
 * are empty. It caps ranges of logs, and has old state unless `isPruned`.
 */
export async function startStretchedNode(target: string, { stretch, mostBlocks, isPruned = false }) {
  const node = await startNodeProxy(target)
  const isNumber = (tag) => /^0x/.test(tag)
  const inward = (tag) => (isNumber(tag) ? numberToHex(BigInt(tag) / stretch) : tag)
  const outward = (value) => {
    if (Array.isArray(value)) return value.map(outward)
    if (!value?.blockNumber) return value
    return {
      ...value,
      blockNumber: numberToHex(BigInt(value.blockNumber) * stretch),
      logs: outward(value.logs),
    }
  }
  const refuse = (message) => ({ error: { code: -32000, message } })

  node.intercept = async (call) => {
    const { method, params = [] } = call
    const ask = (...changed): Promise<any> => post(target, { ...call, params: changed })
    if (method === 'eth_getLogs') {
      const [from, to] = [BigInt(params[0].fromBlock), BigInt(params[0].toBlock)]
      if (to - from >= mostBlocks) return refuse(`block range greater than ${mostBlocks} max`)
      const [first, last] = [(from + stretch - 1n) / stretch, to / stretch]
      if (first > last) return { result: [] }
      return {
        result: outward(
          (await ask({ ...params[0], fromBlock: numberToHex(first), toBlock: numberToHex(last) })).result,
        ),
      }
    }
    if (method === 'eth_getBlockByNumber') {
      const { result } = await ask(inward(params[0]), params[1])
      return {
        result: result && {
          ...result,
          number: isNumber(params[0]) ? params[0] : numberToHex(BigInt(result.number) * stretch),
        },
      }
    }
    if (method === 'eth_call') {
      const { result: head }: any = await post(target, { ...call, method: 'eth_blockNumber', params: [] })
      if (isPruned && isNumber(params[1]) && BigInt(inward(params[1])) < BigInt(head))
        return refuse('missing trie node')
      const reply = await ask(params[0], inward(params[1]))
      if (params[0].to || !reply.result) return reply
      // The second word of the lens's answer is its block.
      const block = isNumber(params[1]) ? BigInt(params[1]) : BigInt(head) * stretch
      return {
        result: reply.result.slice(0, 66) + block.toString(16).padStart(64, '0') + reply.result.slice(130),
      }
    }
    const reply = await ask(
      ...params.map((each, index) => (index > 0 && method === 'eth_getCode' ? inward(each) : each)),
    )
    return reply.result ? { result: outward(reply.result) } : reply
  }
  return node
}
