import { type Abi, type Hex, parseAbi } from 'viem'
import { functionIn } from '../safe/readCall'
import '../safe/readers/builtIn'
import { functionNames } from '../safe/readers/functionNames.generated'
import { readersSignatures } from '../safe/readers/functionReader'

/** Apps look parameters up by name, so these have the names of the contracts' own sources. */
const signatures = [
  'function addOwnerWithThreshold(address owner, uint256 _threshold)',
  'function removeOwner(address prevOwner, address owner, uint256 _threshold)',
  'function swapOwner(address prevOwner, address oldOwner, address newOwner)',
  'function changeThreshold(uint256 _threshold)',
  'function changeMasterCopy(address _masterCopy)',
  'function enableModule(address module)',
  'function disableModule(address prevModule, address module)',
  'function setFallbackHandler(address handler)',
  'function setGuard(address guard)',
  'function setModuleGuard(address moduleGuard)',
  'function approveHash(bytes32 hashToApprove)',
  'function execTransaction(address to, uint256 value, bytes data, uint8 operation, uint256 safeTxGas, uint256 baseGas, uint256 gasPrice, address gasToken, address refundReceiver, bytes signatures)',
  'function multiSend(bytes transactions)',
  'function signMessage(bytes _data)',
  'function performCreate(uint256 value, bytes deploymentData)',
  'function performCreate2(uint256 value, bytes deploymentData, bytes32 salt)',
  'function migrateSingleton()',
  'function migrateWithFallbackHandler()',
  'function migrateL2Singleton()',
  'function migrateL2WithFallbackHandler()',
  'function transfer(address to, uint256 value)',
  'function transferFrom(address from, address to, uint256 value)',
  'function approve(address spender, uint256 value)',
  'function approve(address token, address spender, uint160 amount, uint48 expiration)',
  'function increaseAllowance(address spender, uint256 addedValue)',
  'function decreaseAllowance(address spender, uint256 subtractedValue)',
  'function setApprovalForAll(address operator, bool approved)',
  'function safeTransferFrom(address from, address to, uint256 tokenId)',
  'function safeTransferFrom(address from, address to, uint256 tokenId, bytes data)',
  'function safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes data)',
  'function safeBatchTransferFrom(address from, address to, uint256[] ids, uint256[] amounts, bytes data)',
  'function name()',
  'function symbol()',
  'function decimals()',
  'function totalSupply()',
  'function balanceOf(address account)',
  'function allowance(address owner, address spender)',
  'function ownerOf(uint256 tokenId)',
  'function isApprovedForAll(address owner, address operator)',
]

let common: Abi | undefined

/** The ABIs that may name `data` at any address: those of Safe and of tokens, and then those of the review's readers. */
export function commonAbisFor(data: Hex): Abi[] {
  common ??= parseAbi(signatures)
  if (functionIn(common, data)) return [common]
  const start = `function ${functionNames[data.slice(0, 10)]}(`
  return readersSignatures
    .filter((list) => list.some((each) => each.startsWith(start)))
    .map((list) => parseAbi(list))
}
