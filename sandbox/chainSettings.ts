export const chainSettings = (id: number, node: string, extra = {}) => ({
  id,
  name: id === 31337 ? 'Sandbox' : `Sandbox ${id}`,
  shortName: `box${id}`,
  currency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
  rpcUrls: [node],
  enabled: true,
  backend: 'none',
  ...extra,
})
