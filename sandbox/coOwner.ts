// Owners who use no Shards: every hash here comes from the Safe contract itself.
import { type Address, concatHex, type HDAccount, type Hex, type TransactionReceipt, zeroAddress } from 'viem'
import { artifact } from './artifacts'
import { alice, bob, type Chain, deployer, keys } from './chain'
import { hex } from './schemas'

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
}: Fields): unknown[] => [to, value, data, operation, safeTxGas, baseGas, gasPrice, gasToken, refundReceiver]

export const keyOf = (owner: Address): HDAccount | undefined => keys.find(({ address }) => address === owner)

function signAs(owner: Address, hash: Hex): Promise<Hex> {
  const key = keyOf(owner)
  if (!key) throw new Error(`The sandbox has no key for ${owner}.`)
  return key.sign({ hash })
}

export async function hashOnChain(chain: Chain, safe: Address, fields: Fields): Promise<Hex> {
  const hash = await chain.readSafe(safe, 'getTransactionHash', [
    ...argsOf(fields),
    fields.nonce ?? (await chain.readSafe(safe, 'nonce')),
  ])
  return hex.parse(hash)
}

export async function executeOutside(
  chain: Chain,
  safe: Address,
  fields: Fields,
  signers: Address[] = [alice, bob],
): Promise<TransactionReceipt> {
  const hash = await hashOnChain(chain, safe, fields)
  const signatures = await Promise.all(
    signers.toSorted((a, b) => Number(BigInt(a) - BigInt(b))).map((owner) => signAs(owner, hash)),
  )
  // The gas is fixed, since an estimate starves the inner call of a Safe that does not revert on its failure.
  return chain.mined(
    await chain.client.writeContract({
      account: deployer,
      address: safe,
      abi: artifact('1.4.1', 'Safe').abi,
      functionName: 'execTransaction',
      args: [...argsOf(fields), concatHex(signatures)],
      gas: 5_000_000n,
    }),
  )
}
