import { useVirtualizer } from '@tanstack/react-virtual'
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react'

type Props<T> = {
  label: string
  items: readonly T[]
  /** The least. A row grows with its text. */
  rowHeight?: number
  render(item: T, index: number): ReactNode
  onNearEnd?(): void
}

/** Draws only the rows in view, so a list costs the same at any length. */
export function VirtualList<T>({ label, items, rowHeight = 56, render, onNearEnd }: Props<T>): ReactNode {
  const box = useRef<HTMLElement>(null)
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => box.current,
    estimateSize: () => rowHeight,
    overscan: 6,
    useFlushSync: false,
  })
  const rows = list.getVirtualItems()
  const nearEnd = useEffectEvent(() => onNearEnd?.())
  const lengthAtEnd = onNearEnd && (rows.at(-1)?.index ?? -1) >= items.length - 5 ? items.length : undefined
  useEffect(() => void (lengthAtEnd !== undefined && nearEnd()), [lengthAtEnd])
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
    <section className="list scroller" ref={box} aria-label={label} tabIndex={0}>
      <ul style={{ height: list.getTotalSize() }}>
        {rows.map(({ index, start }) => (
          <li
            key={index}
            ref={list.measureElement}
            data-index={index}
            style={{ minHeight: rowHeight, translate: `0 ${start}px` }}
            aria-posinset={index + 1}
            aria-setsize={items.length}
          >
            {render(items[index] as T, index)}
          </li>
        ))}
      </ul>
    </section>
  )
}
