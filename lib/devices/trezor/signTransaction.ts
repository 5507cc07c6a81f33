import { bytesToHex, concatHex, type Hex, hexToBytes, numberToBytes, padHex, parseTransaction } from 'viem'
import * as z from 'zod/mini'
import { answerIn, type Call } from './conversation'

const firstChunk = 1024

const bytes = z.instanceof(Uint8Array)
const replySchema = z.object({ dataLength: z.number(), signatureR: bytes, signatureS: bytes })

/** The device writes these bytes into the transaction as they are, so zero has to be none. */
const figure = (value: bigint | number = 0): Uint8Array => (value ? numberToBytes(value) : new Uint8Array())

export async function signTransaction(call: Call, addressN: number[], unsigned: Hex): Promise<Hex> {
  const { chainId = 0, nonce, to, value, gas, gasPrice, ...rest } = parseTransaction(unsigned)
  const data = hexToBytes(rest.data ?? '0x')
  const common = {
    addressN,
    chainId: BigInt(chainId),
    nonce: figure(nonce),
    gasLimit: figure(gas),
    to: to ?? '',
    value: figure(value),
    dataInitialChunk: data.subarray(0, firstChunk),
    dataLength: data.length,
  }
  let reply = await (rest.type === 'legacy'
    ? call('EthereumSignTx', { ...common, gasPrice: figure(gasPrice) })
    : call('EthereumSignTxEIP1559', {
        ...common,
        maxGasFee: figure(rest.maxFeePerGas),
        maxPriorityFee: figure(rest.maxPriorityFeePerGas),
      }))
  for (let sent = firstChunk; ; ) {
    const { dataLength, signatureR, signatureS } = answerIn(replySchema, 'EthereumTxRequest', reply)
    if (dataLength === 0) return concatHex([signatureR, signatureS].map((half) => padHex(bytesToHex(half))))
    reply = await call('EthereumTxAck', { dataChunk: data.subarray(sent, sent + dataLength) })
    sent += dataLength
  }
}
