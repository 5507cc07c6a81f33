import type { Exchange } from './exchangeLog'

/** How far an app has come: it may have asked for the Safe, and then thrown the reply away. */
export type Contact = 'none' | 'asked' | 'working'

/** An SDK sends these without having read any reply. */
const greetings = ['getSafeInfo', 'getChainInfo', 'getEnvironmentInfo', 'getEnvInfo']

/** Wallet libraries ask these of every wallet that they find, before the user picks one. */
const discovery = [
  'eth_accounts',
  'eth_chainId',
  'net_version',
  'wallet_getPermissions',
  'web3_clientVersion',
  'metamask_getProviderState',
]

export function nextContact(contact: Contact, { via, method }: Exchange): Contact {
  if (!method || contact === 'working') return contact
  if (via === 'provider') return discovery.includes(method) ? contact : 'working'
  return greetings.includes(method) ? 'asked' : 'working'
}
