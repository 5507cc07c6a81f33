import { bloImage } from 'blo'
import { memo, type ReactNode } from 'react'

/** `pixels` are the left half, four to a row, and the right half mirrors them. */
const squaresOf = (pixels: Uint8Array, color: number): string =>
  Array.from(pixels, (each, index) => {
    const [x, y] = [index % 4, Math.floor(index / 4)]
    return each === color ? `M${x},${y}h1v1h-1zM${7 - x},${y}h1v1h-1z` : ''
  }).join('')

type Props = { address: `0x${string}`; size?: number }

/** Drawn in the page: as an image, each would be a document of its own, and a long list would stutter. */
export const Identicon = memo(function Identicon({ address, size = 32 }: Props): ReactNode {
  const [pixels, palette] = bloImage(address)
  return (
    <svg className="identicon" viewBox="0 0 8 8" width={size} height={size} aria-hidden>
      {palette.map(([hue, saturation, lightness], color) => (
        <path
          key={color}
          fill={`hsl(${hue} ${saturation}% ${lightness}%)`}
          d={color === 0 ? 'M0,0H8V8H0z' : squaresOf(pixels, color)}
        />
      ))}
    </svg>
  )
})
