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

export type ErrorData = { code: number; message: string; data?: unknown }

export class CodedError extends Error {
  readonly code: number
  readonly data: unknown

  constructor(code: number, message: string, data?: unknown) {
    super(message)
    this.code = code
    this.data = data
  }
}

export const invalid = (message: string): CodedError => new CodedError(codes.invalidParams, message)
export const userRejected = (): CodedError => new CodedError(codes.rejected, 'User rejected the request.')
export const fromErrorData = ({ code, message, data }: ErrorData): CodedError =>
  new CodedError(code, message, data)

/** Anything that was thrown, in a form that can cross a message. */
export function toErrorData(error: unknown): ErrorData {
  const { code, message, shortMessage, data } = Object(error) as Record<string, unknown>
  const text = [shortMessage, message, error].find((part) => typeof part === 'string' && part !== '')
  return {
    code: Number.isInteger(code) ? (code as number) : codes.internal,
    message: (text as string | undefined) ?? 'Something went wrong, and no reason was given.',
    ...(data === undefined ? {} : { data }),
  }
}

export const messageOf = (error: unknown): string => toErrorData(error).message
export const codeOf = (error: unknown): number => toErrorData(error).code
