/** EIP-1193, EIP-1474 and EIP-5792. */
export const codes = {
  rejected: 4001,
  unauthorized: 4100,
  unsupportedMethod: 4200,
  disconnected: 4900,
  nodeUnreachable: 4901,
  unknownChain: 4902,
  unsupportedCapability: 5700,
  unsupportedChain: 5710,
  duplicateId: 5720,
  unknownBundle: 5730,
  bundleTooLarge: 5740,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  alreadyPending: -32002,
  transactionRejected: -32003,
  limitExceeded: -32005,
} as const

/** Each kind of error, with the code that a dapp is given for it. Code branches on the kind, never on the text. */
const kindCodes = {
  /** What a person, a file or a site gave cannot be used as it is. */
  'invalid-input': codes.invalidParams,
  /** The input is fine, but things have moved on: the nonce is used, the request is answered. */
  'not-possible': codes.invalidParams,
  rejected: codes.rejected,
  /** A grave risk stands in the way that the user has not accepted. */
  'not-accepted': codes.invalidParams,
  unauthorized: codes.unauthorized,
  unsupported: codes.unsupportedMethod,
  'over-limit': codes.limitExceeded,
  'would-fail': codes.transactionRejected,
  /** A node, a backend or a wallet answered with something that cannot be read. */
  'bad-reply': codes.internal,
  'rate-limited': codes.limitExceeded,
  'node-unreachable': codes.nodeUnreachable,
  /** The node answered with an error of its own, whose code and data this keeps. */
  'node-refused': codes.internal,
  'backend-unreachable': codes.internal,
  'backend-refused': codes.internal,
  /** No backend that could answer is chosen. */
  'no-backend': codes.internal,
  'page-not-loaded': codes.internal,
  'no-manifest': codes.invalidParams,
  'wallet-missing': codes.invalidParams,
  /** The line to a wallet, or to the worker, broke before the answer came. What was asked may have been done. */
  'lost-contact': codes.disconnected,
  'wallet-busy': codes.alreadyPending,
  /** The wallet answered with an error of its own, whose code and data this keeps. */
  'wallet-refused': codes.internal,
  /** The wallet is on another account or chain than the step needs. */
  'wallet-mismatch': codes.invalidParams,
  'fee-too-low': codes.transactionRejected,
  'no-project-id': codes.invalidParams,
  'relay-refused': codes.internal,
  storage: codes.internal,
  /** Nothing foresaw it, so it is probably a fault in Shards. */
  unexpected: codes.internal,
} as const

export type ErrorKind = keyof typeof kindCodes

export const errorKinds = /* @__PURE__ */ Object.keys(kindCodes) as ErrorKind[]

/** An error as EIP-1193 and JSON-RPC have it. It is all that a site is told, and all that is believed of a server. */
export type ErrorData = { code: number; message: string; data?: unknown }

/** Where in what the user typed a fault lies: a form's field, and a spot in its text, counted from 1. */
export type Spot = { field?: string; line?: number; column?: number }

/** An error between Shards' own parts. `status` is that of the HTTP reply behind it. */
export type ErrorReport = ErrorData & { kind: ErrorKind; status?: number; spot?: Spot }

type Details = { kind?: ErrorKind; status?: number; spot?: Spot; cause?: unknown }

const kindOfCode = (code: number): ErrorKind =>
  (code !== codes.internal && errorKinds.find((kind) => kindCodes[kind] === code)) || 'unexpected'

export class CodedError extends Error {
  readonly code: number
  readonly data: unknown
  readonly kind: ErrorKind
  readonly status: number | undefined
  readonly spot: Spot | undefined

  constructor(code: number, message: string, data?: unknown, { kind, status, spot, cause }: Details = {}) {
    super(message, cause === undefined ? undefined : { cause })
    this.code = code
    this.data = data
    this.kind = kind ?? kindOfCode(code)
    this.status = status
    this.spot = spot
  }
}

/** An error of a named kind. `code` and `data` are for one that passes on what a node or a wallet said. */
export const failure = (
  kind: ErrorKind,
  message: string,
  { code = kindCodes[kind], data, ...details }: Omit<Details, 'kind'> & Partial<ErrorData> = {},
): CodedError => new CodedError(code, message, data, { ...details, kind })

export const invalid = (message: string, cause?: unknown): CodedError =>
  failure('invalid-input', message, { cause })
export const userRejected = (): CodedError => failure('rejected', 'User rejected the request.')
/** @deprecated Use `fromErrorReport`, which keeps the kind. */
export const fromErrorData = ({ code, message, data }: ErrorData): CodedError =>
  new CodedError(code, message, data)

/** Anything that was thrown, in a form that can cross a message. */
export function toErrorData(error: unknown): ErrorData {
  const { code, message, shortMessage, data }: Record<string, unknown> =
    typeof error === 'object' && error !== null ? (error as Record<string, unknown>) : {}
  const text = [shortMessage, message, error].find((part) => typeof part === 'string' && part !== '')
  return {
    code: Number.isInteger(code) ? (code as number) : codes.internal,
    message: (text as string | undefined) ?? 'Something went wrong, and no reason was given.',
    ...(data === undefined ? {} : { data }),
  }
}

export const messageOf = (error: unknown): string => toErrorData(error).message
export const codeOf = (error: unknown): number => toErrorData(error).code

/** Only Shards' own errors have a kind: a field of that name in a server's reply counts for nothing. */
export const kindOfError = (error: unknown): ErrorKind =>
  error instanceof CodedError ? error.kind : 'unexpected'

export const isKind = (error: unknown, ...kinds: ErrorKind[]): boolean => kinds.includes(kindOfError(error))

export const spotOf = (error: unknown): Spot | undefined =>
  error instanceof CodedError ? error.spot : undefined

export const toErrorReport = (error: unknown): ErrorReport => ({
  ...toErrorData(error),
  kind: kindOfError(error),
  ...(error instanceof CodedError && error.status !== undefined ? { status: error.status } : {}),
  ...(spotOf(error) && { spot: spotOf(error) }),
})

export const fromErrorReport = ({
  code,
  message,
  data,
  kind,
  status,
  spot,
}: ErrorData & Details): CodedError => new CodedError(code, message, data, { kind, status, spot })
