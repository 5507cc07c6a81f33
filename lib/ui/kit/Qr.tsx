import encodeQR from 'qr'
import { type ReactNode, useMemo } from 'react'

/** What the largest code, version 40, holds at the lowest error correction. */
export const qrCapacity = 2953

export function Qr({ text, label }: { text: string; label: string }): ReactNode {
  const isDense = text.length > 400
  const source = useMemo(
    () =>
      `data:image/svg+xml,${encodeURIComponent(encodeQR(text, 'svg', { ecc: isDense ? 'low' : 'medium', border: 4 }))}`,
    [text, isDense],
  )
  return <img className="qr" style={isDense ? { width: 400 } : undefined} src={source} alt={label} />
}
