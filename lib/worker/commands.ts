import { handleAppMessage } from '../apps/handleAppMessage'
import { addApp, removeApp, saveApp } from '../apps/savedApps'
import { registerPush, unregisterPush } from '../wallet/backends/pushDevices'
import { peekQuery, runQuery } from '../wallet/backends/queries'
import { readHolding, watchToken } from '../wallet/backends/readBalances'
import { syncQueue } from '../wallet/backends/syncQueue'
import { readNames, removeContact, saveContacts } from '../wallet/contacts'
import { exportDiagnostics } from '../wallet/diagnostics/exportDiagnostics'
import { exportLibrary, importLibrary, removeFromLibrary, saveAbi } from '../wallet/library/library'
import { lookUpAbi } from '../wallet/library/verifiedAbis'
import { findNameContest, resolveRecipient } from '../wallet/names'
import { cancelActivity } from '../wallet/proposals/activities'
import { reopenProposal } from '../wallet/proposals/reopenProposal'
import { findRow, listRows } from '../wallet/readStored'
import { approveRequest } from '../wallet/requests/approveRequest'
import { combineBasket, releaseRequest, reorderBasket, setAside } from '../wallet/requests/basket'
import { draftRequest, readDraftFacts } from '../wallet/requests/draftRequest'
import { rejectOpenRequests, rejectRequests } from '../wallet/requests/rejectRequests'
import { compareWithBatch } from '../wallet/review/compareWithBatch'
import { describeTokens } from '../wallet/review/describeTokens'
import { addNft } from '../wallet/safes/addNft'
import { addSafe, editSafe } from '../wallet/safes/addSafe'
import { lookForSafe } from '../wallet/safes/findSafes'
import { locateNamedSafe } from '../wallet/safes/locateNamedSafe'
import { removeSafe } from '../wallet/safes/removeSafe'
import { syncSafe } from '../wallet/safes/syncSafe'
import { changeSetting } from '../wallet/settings/changeSetting'
import { saveSettings } from '../wallet/settings/saveSettings'
import { checkWallet, chooseAccounts, disconnectWallet, refreshWallets } from '../wallet/signers/connections'
import { cancelPairing, connectWallet } from '../wallet/signers/connectWallet'
import { cancelExchange } from '../wallet/signers/exchange'
import { findMetaMask } from '../wallet/signers/findWallets'
import { lookUpEns, readBalance } from '../wallet/signers/identity'
import { switchNetwork } from '../wallet/signers/readySigner'
import { prepareSignIn, signIn } from '../wallet/signers/signIn'
import { disconnectSite } from '../wallet/sites/disconnectSite'
import { connectSite, editSite } from '../wallet/sites/sites'
import { clearTransactions } from '../wallet/transactions/trackTransaction'
import { createBackup, dismissUnreadable, exportUnreadable, restoreBackup } from '../wallet/treasury/backup'
import { changeBatch, reclaimBatch } from '../wallet/treasury/batchInHand'
import { deploySafe, planCreation } from '../wallet/treasury/createSafe'
import { findAllowances } from '../wallet/treasury/findAllowances'
import { importNames } from '../wallet/treasury/importNames'
import { createPlan, readOpenPlans, readPlan, removePlan, reviewStep } from '../wallet/treasury/plans'
import { previewRestore } from '../wallet/treasury/previewRestore'
import { readContract } from '../wallet/treasury/readContract'
import { readPastPayout } from '../wallet/treasury/readPastPayout'
import { readPayoutFacts } from '../wallet/treasury/readPayoutFacts'
import { removeRoster, saveRoster } from '../wallet/treasury/rosters'
import { removeBatch, saveBatch } from '../wallet/treasury/savedBatches'
import { undoRemoval } from '../wallet/undo/undoRemoval'
import { closeApp, openApp } from './appFrames'
import { closeApproval, openApproval } from './approvalWindow'
import { bookCommands } from './bookCommands'
import { deviceCommands } from './deviceCommands'
import { inspectorCommands } from './inspectorCommands'
import { limitCommands } from './limitCommands'
import { linkCommands } from './linkCommands'
import { networkCommands } from './networkCommands'
import { proofCommands } from './proofCommands'
import { proposalCommands } from './proposalCommands'
import { recordingCommands } from './recordingCommands'
import { bringWalletForward } from './signerWindow'
import { teamCommands } from './teamCommands'

/** All that a screen can ask of the worker. */
export const commands = {
  ...bookCommands,
  ...inspectorCommands,
  ...limitCommands,
  ...linkCommands,
  ...networkCommands,
  ...proofCommands,
  ...proposalCommands,
  ...deviceCommands,
  ...recordingCommands,
  ...teamCommands,
  addApp,
  addNft,
  addSafe,
  approveRequest,
  bringWalletForward,
  cancelActivity,
  cancelExchange,
  cancelPairing,
  changeBatch,
  changeSetting,
  checkWallet,
  chooseAccounts,
  clearTransactions,
  closeApp,
  closeApproval,
  combineBasket,
  compareWithBatch,
  connectSite,
  connectWallet,
  createPlan,
  deploySafe,
  describeTokens,
  disconnectSite,
  disconnectWallet,
  dismissUnreadable,
  draftRequest,
  editSafe,
  editSite,
  exportBackup: createBackup,
  exportDiagnostics,
  exportLibrary,
  exportUnreadable,
  findAllowances,
  findMetaMask,
  findNameContest,
  findRow,
  handleAppMessage,
  importLibrary,
  importNames,
  listRows,
  locateSafe: locateNamedSafe,
  lookForSafe,
  lookUpAbi,
  readContract,
  lookUpEns,
  openApp,
  openApproval,
  peekQuery,
  planCreation,
  prepareSignIn,
  readBalance,
  readDraftFacts,
  readHolding,
  readNames,
  readOpenPlans,
  readPastPayout,
  readPayoutFacts,
  readPlan,
  reclaimBatch,
  refreshWallets,
  registerPush,
  rejectOpenRequests,
  rejectRequests,
  releaseRequest,
  removeApp,
  removeContact,
  removeBatch,
  removeFromLibrary,
  removePlan,
  removeRoster,
  removeSafe,
  reopenProposal,
  reorderBasket,
  resolveRecipient,
  previewRestore,
  restoreBackup,
  reviewStep,
  runQuery,
  saveAbi,
  saveApp,
  saveContacts,
  saveBatch,
  saveRoster,
  saveSettings,
  setAside,
  signIn,
  switchNetwork,
  syncQueue,
  syncSafe,
  undoRemoval,
  unregisterPush,
  watchToken,
}

export type Commands = typeof commands

export type { Query, QueryData, QueryInput, QueryName } from '../wallet/backends/queries'
