// Owners who use no Shards: every hash here comes from the Safe contract itself.
import { type Address, concatHex, type Hex, zeroAddress } from 'viem'
import { artifact } from './artifacts'
import { accounts, alice, bob, type Chain, keys } from './chain'

export type Fields = {
  to: Address
  value?: bigint
  data?: Hex
  operation?: number
  safeTxGas?: bigint
  baseGas?: bigint
  gasPrice?: bigint
  gasToken?: Address
  refundReceiver?: Address
  nonce?: bigint
}

export const argsOf = ({
  to,
  value = 0n,
  data = '0x',
  operation = 0,
  safeTxGas = 0n,
  baseGas = 0n,
  gasPrice = 0n,
  gasToken = zeroAddress,
  refundReceiver = zeroAddress,
}: Fields) => [to, value, data, operation, safeTxGas, baseGas, gasPrice, gasToken, refundReceiver]

export const keyOf = (owner: Address) => keys[accounts.indexOf(owner)]

export async function hashOnChain(chain: Chain, safe: Address, fields: Fields): Promise<Hex> {
  return chain.readSafe(safe, 'getTransactionHash', [
    ...argsOf(fields),
    fields.nonce ?? (await chain.readSafe(safe, 'nonce')),
  ])
}

export async function executeOutside(
  chain: Chain,
  safe: Address,
  fields: Fields,
  signers: Address[] = [alice, bob],
) {
  const hash = await hashOnChain(chain, safe, fields)
  const signatures = await Promise.all(
    signers.toSorted((a, b) => Number(BigInt(a) - BigInt(b))).map((owner) => keyOf(owner).sign({ hash })),
  )
  // The gas is fixed, since an estimate starves the inner call of a Safe that does not revert on its failure.
  return chain.mined(
    await chain.client.writeContract({
      account: accounts[9],
      address: safe,
      abi: artifact('1.4.1', 'Safe').abi,
      functionName: 'execTransaction',
      args: [...argsOf(fields), concatHex(signatures)],
      gas: 5_000_000n,
    }),
  )
}
