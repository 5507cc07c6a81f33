import type { ReactNode } from 'react'

/** Text in which a shortened address is never parted by a line break. */
export const Sentence = ({ children }: { children: string }): ReactNode =>
  children.split(/(0x\w{2,4}…\w{4})/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="unbroken">
        {part}
      </span>
    ),
  )
