import { messageOf } from '../../core/errors'

/** A form's input, read as the user types: its value, or why it has none. */
export function attempt<T>(
  read: () => T,
): { value: T; error?: undefined } | { value?: undefined; error: string } {
  try {
    return { value: read() }
  } catch (error) {
    return { error: messageOf(error) }
  }
}
