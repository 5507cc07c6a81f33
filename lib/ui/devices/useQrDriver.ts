import { useEffect, useState } from 'react'
import type { Drivers } from '../../devices/drivers'
import { loadDrivers } from './loadDrivers'

export type QrDriver = Awaited<ReturnType<Drivers['qr']>>

export function useQrDriver(): QrDriver | undefined {
  const [driver, setDriver] = useState<QrDriver>()
  useEffect(() => void loadDrivers().then((drivers) => drivers.qr().then(setDriver)), [])
  return driver
}
