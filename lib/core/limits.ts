/** Input past one of these is refused at once. docs/formats.md states them for users. */
export const limits = {
  fileBytes: 10_000_000,
  /** One reply from a backend, or an app's manifest. */
  replyBytes: 20_000_000,
  nesting: 32,
  /** In one typed message, or in the arguments of one call of a batch file. */
  values: 20_000,
  /** Each structure hashes the text of its types anew, so these two multiply. */
  typedStructures: 2000,
  typesLength: 10_000,
  calls: 5000,
  /** In one script. No block has the gas for more. */
  deployments: 100,
  /** Every read of a recorded site carries all of its steps to the node. */
  recordedCalls: 100,
  recordedBytes: 100_000,
  /** What an xlsx file may unpack to, and the cells that its sheets may span, empty ones included. */
  workbookBytes: 30_000_000,
  workbookCells: 1_000_000,
  memoLength: 200,
  addressBookEntries: 50_000,
  /** Characters of JSON in one message from a dapp or an app. */
  messageLength: 1_000_000,
  openRequestsPerSite: 20,
  /** Characters of JSON in all of a site's stored requests. */
  requestLengthPerSite: 4_000_000,
  /** Of a URL that a site gives. */
  urlLength: 2000,
  appRequestsInFlight: 100,
  owners: 200,
  /** The signature in a proof of a key. A Safe with the most owners fits. */
  proofBytes: 16_000,
} as const
