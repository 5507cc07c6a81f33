// Alone in its file, so that the script that opens a screen's port early stays tiny.
export const screenPort = 'screen'
