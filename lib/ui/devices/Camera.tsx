import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { sleep } from '../../core/time'
import { Button } from '../kit/Button'
import { Notice } from '../kit/Notice'

const pause = 60

const troubles: Record<string, string> = {
  NotAllowedError:
    "The browser does not let Shards use the camera. Allow it in this page's permissions, or choose a picture.",
  NotFoundError: 'No camera was found. Take a picture of the code, and choose that.',
  NotReadableError: 'Another program is using the camera. Close it, or choose a picture.',
}

/** Hands over one frame after another, each once the last has been dealt with. */
export function Camera({ onFrame }: { onFrame(video: HTMLVideoElement): Promise<void> }): ReactNode {
  const video = useRef<HTMLVideoElement>(null)
  const [trouble, setTrouble] = useState<string>()
  const takeFrame = useEffectEvent(onFrame)

  useEffect(() => {
    const element = video.current
    if (!element) return
    let isOn = true
    async function film(screen: HTMLVideoElement): Promise<void> {
      const stream = await navigator.mediaDevices.getUserMedia({
        video: { width: 1280, facingMode: 'environment' },
      })
      try {
        screen.srcObject = stream
        if (isOn) await screen.play()
        while (isOn && stream.active) await takeFrame(screen).then(() => sleep(pause))
        if (isOn) setTrouble('The camera has stopped.')
      } finally {
        for (const track of stream.getTracks()) track.stop()
      }
    }
    if (!trouble)
      film(element).catch(
        ({ name, message }: Error) => isOn && setTrouble(troubles[name] ?? `The camera failed: ${message}`),
      )
    return () => {
      isOn = false
    }
  }, [trouble])

  return trouble ? (
    <Notice tone="warn">
      <p>{trouble}</p>
      <Button kind="quiet" onClick={() => setTrouble(undefined)}>
        Try the camera again
      </Button>
    </Notice>
  ) : (
    <video ref={video} className="camera" muted playsInline aria-label="What the camera sees" />
  )
}
