export const appName = 'Shards'
/** Our EIP-6963 name, by which the signer tab also knows not to offer us to ourselves. */
export const providerRdns = 'app.shards'
/** Stands for the EIP-6963 name of a wallet that only sets this global. */
export const unannouncedWallet = 'window.ethereum'

/** Asked only when the user presses for it, unless it is also set in the options. */
export const defaultAbiUrl = 'https://sourcify.dev/server'

export const second = 1000
export const minute = 60 * second
export const day = 86_400_000

export const magicValue = { hash: '0x1626ba7e', bytes: '0x20c13b0b' } as const
export const defaultCurrency = 'usd'

export const rpcPolicy = { timeout: 10_000, retryCount: 2, retryDelay: 100 } as const
export const pollingInterval = 4 * second
export const defaultPriorityFee = 1_500_000_000n
export const feePercent = 120n

export const relayTimeout = 5 * minute
export const accountNamespace = 'eip155'
export const cacheLifetime = 24 * 60 * minute

export const recentWalletsShown = 3
export const recentTransactionsShown = 3
export const finishedTransactionsKept = 10
export const longestName = 24
export const copiedFor = 1500
export const compactBelow = 768
export const downloadOptionsShown = 5
export const mobileWalletsShown = 3
export const mostParticles = 35
