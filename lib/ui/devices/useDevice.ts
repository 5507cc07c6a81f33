import { useEffect, useEffectEvent, useState } from 'react'
import { busOf } from '../../devices/buses'
import type { Device, Display, FaultName, Host, Prompt } from '../../devices/device'
import type { WiredKind } from '../../domain/devices'
import { type Fault, faultOf } from './faults'
import { openSession } from './openSession'

export type Question =
  | { about: 'pin'; answer(pin: string): void }
  | { about: 'passphrase'; canTypeOnDevice: boolean; answer(passphrase: string | undefined): void }

type State = {
  /** Present from its opening until its first fault. `fail` is for an error that should end this try. */
  session?: { device: Device; fail(error: unknown): void }
  prompt?: Prompt
  display?: Display
  question?: Question
  fault?: Fault
}

export type DeviceState = State & { kind: WiredKind; retry(): void }

/** Which of several devices is asked. It outlasts a dialog, so that the next signature starts with the same one. */
const turns = { ledger: 0, trezor: 0 }

/** After these the user means the same device again. After any other fault it may be the wrong one of several. */
const ofSameDevice: (FaultName | undefined)[] = ['refused', 'wrong-pin', 'blind-signing-off']

/** Holds a device open while a screen needs it. After a fault it is opened afresh, since it may then be another. */
export function useDevice(kind: WiredKind): DeviceState {
  const [attempt, setAttempt] = useState(0)
  const [state, setState] = useState<State>({})

  useEffect(() => {
    const closing = new AbortController()
    const show = (change: State): void => {
      if (!closing.signal.aborted) setState((before) => ({ ...before, ...change }))
    }
    function fail(error: unknown): void {
      show({ fault: faultOf(error), session: undefined, prompt: undefined, question: undefined })
      closing.abort()
    }
    const ask = <T>(question: (answer: (value: T) => void) => Question): Promise<T> =>
      new Promise<T>((answer) => show({ question: question(answer) })).finally(() =>
        show({ question: undefined }),
      )
    const host: Host = {
      prompt: (prompt) => show({ prompt }),
      expect: (display) => show({ display }),
      askPin: () => ask((answer) => ({ about: 'pin', answer })),
      askPassphrase: (canTypeOnDevice) => ask((answer) => ({ about: 'passphrase', canTypeOnDevice, answer })),
    }
    setState({})
    openSession(kind, host, turns[kind], closing.signal).then(
      (device) => show({ session: { device, fail } }),
      fail,
    )
    return () => closing.abort()
  }, [kind, attempt])

  function retry(): void {
    if (!ofSameDevice.includes(state.fault?.name)) turns[kind]++
    setAttempt(attempt + 1)
  }
  const onPlug = useEffectEvent(retry)
  // A Ledger also reconnects when an app opens on it. A refusal is the user's word, and stands until they try again.
  const awaitsPlug = state.fault !== undefined && state.fault.name !== 'refused'
  useEffect(() => {
    if (!awaitsPlug) return
    const listening = new AbortController()
    busOf(kind)?.addEventListener('connect', () => onPlug(), listening)
    return () => listening.abort()
  }, [kind, awaitsPlug])

  return { ...state, kind, retry }
}
