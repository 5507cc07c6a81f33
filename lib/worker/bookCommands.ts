/** The commands of the books, and the schema of each one's input. */
export const bookCommands = {}

export const bookInputs = {}
