/** The commands of the spending limits, and the schema of each one's input. */
export const limitCommands = {}

export const limitInputs = {}
