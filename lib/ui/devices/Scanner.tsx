import { type ReactNode, useRef, useState } from 'react'
import type { Reading } from '../../devices/qr/codes'
import { assertFileSize } from '../../formats/input'
import { dropTarget, FileButton } from '../kit/files'
import { Failure } from '../kit/Notice'
import { Camera } from './Camera'
import { faultOf } from './faults'
import type { QrDriver } from './useQrDriver'

type Props<T> = {
  driver: QrDriver
  wanted: string
  read(text: string): Reading<T>
  onResult(result: T): unknown
}

/** Reads a device's code, or its series of codes, from the camera or from pictures. */
export function Scanner<T>({ driver, wanted, read, onResult }: Props<T>): ReactNode {
  const [{ progress, error }, setState] = useState<{ progress?: number; error?: string }>({})
  const lastFilmed = useRef<string>(undefined)
  const fail = (cause: unknown): void => setState({ error: faultOf(cause).detail })

  async function take(text: string): Promise<void> {
    const reading = read(text)
    setState('progress' in reading ? reading : {})
    if ('result' in reading) await onResult(reading.result)
  }

  async function takeFrame(video: HTMLVideoElement): Promise<void> {
    const text = await driver.findCode(video)
    if (!text || text === lastFilmed.current) return
    lastFilmed.current = text
    await take(text).catch(fail)
  }

  async function takePicture(file: File): Promise<void> {
    try {
      assertFileSize(file.size)
      await take(await driver.readPicture(file))
    } catch (cause) {
      fail(cause)
    }
  }

  return (
    <div className="stack" {...dropTarget(takePicture)}>
      <p>Show the camera {wanted}, or choose a picture of it.</p>
      <Camera onFrame={takeFrame} />
      {progress !== undefined && (
        <p role="status">Read {Math.round(progress * 100)}% of a series of codes. Show the next ones.</p>
      )}
      <Failure error={error} />
      <FileButton label="Choose a picture" onFile={takePicture} />
    </div>
  )
}
