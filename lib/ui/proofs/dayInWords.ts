/** A proof's date is a day in UTC, and reads the same everywhere. */
export const dayInWords = (date: string): string =>
  new Date(date).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' })
