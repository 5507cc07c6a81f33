export const indexPath = (chainId: number): string => `registry/chain-${chainId}.json`
