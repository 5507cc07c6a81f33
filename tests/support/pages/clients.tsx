// Released clients, unmodified. Each does the same six things through the injected provider.
import * as ethers6 from 'ethers'
import { ethers as ethers5 } from 'ethers-5'
import { createWalletClient, custom, hashMessage, parseAbi, publicActions } from 'viem'
import { createConfig, http, unstable_connector } from 'wagmi'
import * as wagmi from 'wagmi/actions'
import { injected } from 'wagmi/connectors'
import { Web3 } from 'web3'

import { chains, to, wagmiSteps } from './wagmiSteps'

const { ethereum } = window as any
const second = [{ chainId: `0x${chains[1].id.toString(16)}` }]
const revoke = [{ eth_accounts: {} }]
const validator = [
  'function isValidSignature(bytes32 hash, bytes signature) view returns (bytes4 magic)',
] as const
const magic = '0x1626ba7e'

function withViem() {
  const client = createWalletClient({
    chain: chains[0],
    transport: custom(ethereum),
    pollingInterval: 200,
  }).extend(publicActions)
  return {
    connect: async () => (await client.requestAddresses())[0],
    read: (address) => client.getBalance({ address }),
    send: async (account) =>
      (
        await client.waitForTransactionReceipt({
          hash: await client.sendTransaction({ account, to, value: 1n } as any),
        })
      ).status === 'success',
    sign: async (account, message) =>
      client.verifyMessage({
        address: account,
        message,
        signature: await client.signMessage({ account, message }),
      }),
    switchChain: () => client.switchChain(chains[1]).then(client.getChainId),
    disconnect: () =>
      client.request({ method: 'wallet_revokePermissions', params: revoke } as any).then(client.getAddresses),
  }
}

function withWagmi(transport: () => any) {
  const config = createConfig({
    chains,
    connectors: [injected()],
    transports: Object.fromEntries(chains.map(({ id }) => [id, transport()])),
    pollingInterval: 200,
    storage: null,
    batch: { multicall: false },
  })
  return {
    connect: async () => (await wagmi.connect(config, { connector: config.connectors[0] })).accounts[0],
    ...wagmiSteps(config),
  }
}

function withEthers(provider: any, Contract: any) {
  return {
    connect: async () => (await provider.send('eth_requestAccounts', []))[0],
    read: (address) => provider.getBalance(address),
    send: async () =>
      (await (await (await provider.getSigner()).sendTransaction({ to, value: 1 })).wait()).status === 1,
    sign: async (address, message) =>
      (await new Contract(address, validator, provider).isValidSignature(
        hashMessage(message),
        await (await provider.getSigner()).signMessage(message),
      )) === magic,
    switchChain: () =>
      provider.send('wallet_switchEthereumChain', second).then(() => provider.send('eth_chainId', [])),
    disconnect: () => provider.send('wallet_revokePermissions', revoke).then(() => provider.listAccounts()),
  }
}

function withWeb3() {
  const web3 = new Web3(ethereum)
  web3.transactionPollingInterval = 200
  return {
    connect: async () => (await web3.eth.requestAccounts())[0],
    read: (address) => web3.eth.getBalance(address),
    send: async (from) => (await web3.eth.sendTransaction({ from, to, value: 1 })).status === 1n,
    sign: async (address, message) =>
      (await (new web3.eth.Contract(parseAbi(validator) as any, address).methods as any)
        .isValidSignature(hashMessage(message), await web3.eth.personal.sign(message, address, ''))
        .call()) === magic,
    switchChain: () =>
      web3.requestManager
        .send({ method: 'wallet_switchEthereumChain', params: second })
        .then(() => web3.eth.getChainId()),
    disconnect: () =>
      web3.requestManager
        .send({ method: 'wallet_revokePermissions', params: revoke })
        .then(() => web3.eth.getAccounts()),
  }
}

Object.assign(window, {
  clients: {
    viem: withViem,
    wagmi: () => withWagmi(() => unstable_connector(injected)),
    'wagmi, own HTTP transport': () => withWagmi(http),
    'ethers 5': () =>
      withEthers(
        Object.assign(new ethers5.providers.Web3Provider(ethereum, 'any'), { pollingInterval: 200 }),
        ethers5.Contract,
      ),
    'ethers 6': () =>
      withEthers(new ethers6.BrowserProvider(ethereum, 'any', { pollingInterval: 200 }), ethers6.Contract),
    'web3.js': withWeb3,
  },
})
