// A wagmi dapp that offers "Deposit" only once it can read the approval.
import { QueryClient, QueryClientProvider, useMutation } from '@tanstack/react-query'
import { erc20Abi, erc4626Abi, parseEventLogs } from 'viem'
import { createConfig, http, unstable_connector, useConnection, useReadContract, WagmiProvider } from 'wagmi'
import { connect, waitForTransactionReceipt, writeContract } from 'wagmi/actions'
import { injected } from 'wagmi/connectors'
import { mount } from '../../../sandbox/pages/mount'
import { chains } from './wagmiSteps'

const { token, vault } = (window as any).config
const amount = 500_000_000n
const queries = new QueryClient()
const config = createConfig({
  chains,
  connectors: [injected()],
  transports: { [chains[0].id]: location.search === '?own' ? http() : unstable_connector(injected) },
})

function Vault() {
  const { address: account } = useConnection()
  const read = (address, functionName, ...args) => ({
    address,
    abi: erc20Abi,
    functionName,
    args,
    query: { enabled: Boolean(account) },
  })
  const allowance: any = useReadContract(read(token, 'allowance', account, vault)).data
  const shares = useReadContract(read(vault, 'balanceOf', account)).data
  const held = useReadContract(read(token, 'balanceOf', account)).data
  const sending = useMutation({
    async mutationFn(call: any) {
      const { status, logs } = await waitForTransactionReceipt(config, {
        hash: await writeContract(config, call),
      })
      await queries.invalidateQueries()
      return `${status} ${parseEventLogs({ abi: erc4626Abi, logs }).map(({ eventName }) => eventName)}`
    },
  })
  const [label, act] = !account
    ? ['Connect', () => connect(config, { connector: config.connectors[0] })]
    : allowance >= amount
      ? [
          'Deposit',
          () =>
            sending.mutate({
              address: vault,
              abi: erc4626Abi,
              functionName: 'deposit',
              args: [amount, account],
            }),
        ]
      : [
          'Approve',
          () =>
            sending.mutate({ address: token, abi: erc20Abi, functionName: 'approve', args: [vault, amount] }),
        ]
  return (
    <>
      <h1>Vault</h1>
      <button type="button" onClick={act}>
        {label}
      </button>
      <p>{`Holds ${held} and ${shares} shares`}</p>
      <p>{`Receipt: ${sending.data ?? sending.error}`}</p>
    </>
  )
}

mount(
  <WagmiProvider config={config}>
    <QueryClientProvider client={queries}>
      <Vault />
    </QueryClientProvider>
  </WagmiProvider>,
)
