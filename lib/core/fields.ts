// Errors that a form can show at the field which caused them.
import { type CodedError, failure, fromErrorReport, spotOf, toErrorReport } from './errors'

export const invalidAt = (field: string, message: string): CodedError =>
  failure('invalid-input', message, { spot: { field } })

/** Marks whatever `read` throws as a fault of `field`. */
export async function inField<T>(field: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read()
  } catch (cause) {
    const error = fromErrorReport({ ...toErrorReport(cause), spot: { ...spotOf(cause), field } })
    throw Object.assign(error, { cause })
  }
}
