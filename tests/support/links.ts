// Links made with Node's own encoders, and not with the product's.
import { deflateRawSync } from 'node:zlib'
import { keccak256 } from 'viem'

function packed(bytes: Buffer) {
  const content = bytes.toString('base64url')
  return `${content.length}.${keccak256(bytes).slice(2, 10)}.${content}`
}

export const plainLink = (json: string) => `web+shards:proposal#${packed(Buffer.from(json))}`

export const deflatedLink = (json: string | Buffer) => `web+shards:proposal#z.${packed(deflateRawSync(json))}`

/** Eternal Safe writes protocol-kit's transaction object, with its Map as a list of entries. */
export const eternalJson = (transaction: object) =>
  JSON.stringify(transaction, (_, value) => {
    if (value instanceof Map) return { dataType: 'Map', value: [...value] }
    return typeof value === 'bigint' ? String(value) : value
  })

export const eternalLink = (safe: string, transaction: object | string) => {
  const json = typeof transaction === 'string' ? transaction : eternalJson(transaction)
  return `https://eternalsafe.example/transactions/tx/?safe=${safe}&tx=${Buffer.from(json).toString('base64url')}`
}

export const walletLink = (prefix: string | number, safe: string, hash: string) =>
  `https://app.safe.global/transactions/tx?safe=${prefix}:${safe}&id=multisig_${safe}_${hash}`
