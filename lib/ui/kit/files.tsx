import { Upload } from 'lucide-react'
import type { DragEvent, ReactNode } from 'react'
import { assertFileSize } from '../../formats/input'

export function download(name: string, text: string): void {
  // Without a byte-order mark, Excel reads a CSV in the system's old encoding.
  const href = URL.createObjectURL(
    name.endsWith('.csv')
      ? new Blob(['\ufeff', text], { type: 'text/csv' })
      : new Blob([text], { type: 'application/json' }),
  )
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

export async function readFile(file: File, { anySize = false } = {}): Promise<string> {
  if (!anySize) assertFileSize(file.size)
  const { decodeText } = await import('../../formats/text')
  return decodeText(new Uint8Array(await file.arrayBuffer()), { anySize })
}

export function FileButton({ label, onFile }: { label: string; onFile(file: File): void }): ReactNode {
  return (
    <label className="button file">
      <Upload aria-hidden /> {label}
      <input
        className="unseen"
        type="file"
        onChange={({ target }) => {
          const file = target.files?.[0]
          if (file) onFile(file)
          // So that the same file, once fixed, can be picked again.
          target.value = ''
        }}
      />
    </label>
  )
}

/** Props that let an element take a dropped file. */
export function dropTarget(onFile: (file: File) => void): {
  onDragOver(event: DragEvent): void
  onDrop(event: DragEvent): void
} {
  return {
    onDragOver: (event) => event.preventDefault(),
    onDrop(event) {
      const file = event.dataTransfer.files[0]
      if (!file) return
      event.preventDefault()
      onFile(file)
    },
  }
}
