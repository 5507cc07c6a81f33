/** @deprecated Import these from './engine'. */

/** @deprecated Use `createEngine` and `Engine`. */
export { createWallet, once, type Wallet } from './deprecated'
export {
  chainOf,
  chainsOf,
  enabledChains,
  nodeOf,
  type Platform,
  proposalOf,
  safeOf,
  settingsOf,
} from './engine'
