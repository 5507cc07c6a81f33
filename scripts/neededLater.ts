// Which of the worker's code can wait until a request has been previewed. A file that is needed first cannot use a later
// one at its top level: the worker would refuse to start, and name the file.
// The folders that are not named, and all libraries, go with whatever imports them.

const later = /^(apps|backends|formats|node|signers|wallet)\/|^worker\/(\w*[cC]ommand\w*|inputs)$/

/** What a wake runs: it opens the store, takes up interrupted work, stores a request and reviews it from what is held. */
const first = [
  'formats/proposal',
  'signers/signerTab',
  'signers/walletConnectPage',
  'wallet/backends/backendsOf',
  'wallet/backends/confirmNfts',
  'wallet/backends/queries',
  'wallet/backends/queryDefinitions',
  'wallet/backends/readHeldAmounts',
  'wallet/books/readLedger',
  'wallet/contacts',
  'wallet/createEngine',
  'wallet/devices/deviceCalls',
  'wallet/diagnostics/log',
  'wallet/engine',
  'wallet/library/library',
  'wallet/library/verifiedAbis',
  'wallet/limits/resumeLimitPayments',
  'wallet/recording/activeRecording',
  'wallet/recording/rehearse',
  'wallet/requests/askUser',
  'wallet/requests/deliverSignature',
  'wallet/requests/draftRequest',
  'wallet/requests/previewRequest',
  'wallet/requests/rejectIfAbandoned',
  'wallet/resume',
  'wallet/review/checkModuleCode',
  'wallet/review/describeTokens',
  'wallet/review/descriptorReader',
  'wallet/review/gatherCase',
  'wallet/review/gathering',
  'wallet/review/gatherNewContracts',
  'wallet/review/learn',
  'wallet/review/readersFor',
  'wallet/review/registryOf',
  'wallet/review/reviewSignable',
  'wallet/review/reviewWith',
  'wallet/review/sourcesOf',
  'wallet/safes/keepTurns',
  'wallet/signers/connectWallet',
  'wallet/sites/readNode',
  'wallet/sites/sites',
]

/** `name` is a file's path within `lib`, without its extension. */
export const isNeededLater = (name: string): boolean => later.test(name) && !first.includes(name)
