import { type ReactNode, useEffect, useState } from 'react'
import type { QrRequest } from '../../devices/qr/request'
import type { DeviceCall } from '../../domain/devices'
import { Button } from '../kit/Button'
import { Loading } from '../kit/Notice'
import { Qr } from '../kit/Qr'
import { ExpectedScreens } from './ExpectedScreens'
import { Scanner } from './Scanner'
import { sendAnswer } from './sendAnswer'
import { type QrDriver, useQrDriver } from './useQrDriver'

const [usualPace, slowPace] = [200, 600]

function AnimatedCode({ request }: { request: QrRequest }): ReactNode {
  const [code, setCode] = useState(request.nextCode)
  const [isSlow, setSlow] = useState(matchMedia('(prefers-reduced-motion: reduce)').matches)
  const isSeries = request.length > 1
  useEffect(() => {
    if (!isSeries) return
    const timer = setInterval(() => setCode(request.nextCode()), isSlow ? slowPace : usualPace)
    return () => clearInterval(timer)
  }, [request, isSeries, isSlow])
  return (
    <div className="stack centered device-code">
      <Qr text={code} label="The request, for the device to scan" />
      {isSeries && (
        <p className="row small muted">
          Hold the device still while it reads {request.length} codes.
          <Button kind="quiet" onClick={() => setSlow(!isSlow)}>
            {isSlow ? 'Faster' : 'Slower'}
          </Button>
        </p>
      )}
    </div>
  )
}

function Exchange({ driver, call }: { driver: QrDriver; call: DeviceCall }): ReactNode {
  const [request] = useState(() => driver.createRequest(call.signer, call.ask))
  const [isScanning, setScanning] = useState(false)
  return (
    <>
      {isScanning ? (
        <Scanner
          driver={driver}
          wanted="the signature that the device shows"
          read={request.readAnswer}
          onResult={(signature) => sendAnswer(call.call, signature)}
        />
      ) : (
        <>
          <p>Scan this with the device, check what it shows, and sign there.</p>
          <AnimatedCode request={request} />
        </>
      )}
      <Button kind={isScanning ? 'quiet' : 'primary'} onClick={() => setScanning(!isScanning)}>
        {isScanning ? 'Show the request again' : 'Scan the signature'}
      </Button>
      <ExpectedScreens display={request.display} />
    </>
  )
}

export function QrCall({ call }: { call: DeviceCall }): ReactNode {
  const driver = useQrDriver()
  return driver ? <Exchange driver={driver} call={call} /> : <Loading>Preparing the codes…</Loading>
}
