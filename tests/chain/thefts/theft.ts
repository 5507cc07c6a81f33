import type { Scene } from './scene'

/** What the owners are asked to sign, and what stands around it. A bare call is short for `{ call }`. */
export type Act = {
  call?: any
  /** Fields of the Safe transaction besides its call. */
  fields?: object
  message?: any
  /** The site that asks. */
  site?: string
  /** Done on the chain first, out of Shards' sight. */
  before?: () => Promise<unknown>
  /** The Safe's proposals that Shards has seen executed. */
  executed?: any[]
  /** The Safe's proposals that wait at lower nonces. */
  queued?: any[]
  /** A proposal of a child Safe that Shards holds. */
  child?: { safe: `0x${string}`; call?: any; message?: any }
  /** How the Safe gives its signature on `child`: through askParent, or by a call made from the child's hashes. */
  asParent?: 'sign' | 'approve' | ((hashes: { hash: `0x${string}`; preimage: `0x${string}` }) => any)
  /** Carries out what the call puts off. */
  later?: () => Promise<unknown>
  /** The chain refuses it. */
  reverts?: true
}

export type Theft = {
  name: string
  /** Each as "level code". The harmful act shows all of them, and its twin none. */
  risks: string[]
  /**
   * Where only logs could show the harm, a node that cannot simulate gives no way to see it. One of these must then
   * stand in for `risks`.
   */
  withoutLogs?: string[]
  /** Running the harmful act leaves the thief richer. */
  pays?: true
  harmful: (scene: Scene) => Act
  honest: (scene: Scene) => Act
}

/** Twins that differ in one address: `harmful` and `honest` pick it, and `act` uses it. */
export const differing = (
  harmful: string | ((scene: Scene) => string),
  honest: string | ((scene: Scene) => string),
  act: (scene: Scene, party: any) => Act,
): Pick<Theft, 'harmful' | 'honest'> => {
  const using = (party) => (scene: Scene) => act(scene, typeof party === 'string' ? party : party(scene))
  return { harmful: using(harmful), honest: using(honest) }
}
