import decodeQR, { type DecodeOpts } from 'qr/decode.js'
import { unreadable } from './codes'

/** A phone's photograph has far more detail than a code needs. */
const longestSide = 1600

function codeIn(picture: ImageBitmap, options?: DecodeOpts): string | undefined {
  const scale = Math.min(1, longestSide / Math.max(picture.width, picture.height))
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)]
  const canvas = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D
  // What is transparent would otherwise be black.
  canvas.fillStyle = 'white'
  canvas.fillRect(0, 0, width, height)
  canvas.drawImage(picture, 0, 0, width, height)
  picture.close()
  try {
    return decodeQR(canvas.getImageData(0, 0, width, height), options)
  } catch {
    // This is how the library says that it found none.
    return undefined
  }
}

export const findCode = async (video: HTMLVideoElement): Promise<string | undefined> =>
  codeIn(await createImageBitmap(video))

export async function readPicture(file: Blob): Promise<string> {
  const picture = await createImageBitmap(file).catch(() => {
    throw unreadable('This file is not a picture that the browser can open. Choose a PNG or a JPEG.')
  })
  const text = codeIn(picture, { effort: Number.POSITIVE_INFINITY, timeLimit: 5000 })
  if (!text)
    throw unreadable(
      'No QR code was found in this picture. It must show the whole code, sharp and without glare.',
    )
  return text
}
