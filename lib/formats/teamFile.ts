// One file that sets up a new signer. An owner signs its fingerprint, which its spacing and the order of its keys do not change.
import { type Address, type Hex, keccak256, stringToBytes } from 'viem'
import * as z from 'zod/mini'
import { invalid } from '../core/errors'
import { asText, isRecord, parseJson, toJson } from '../core/json'
import { limits } from '../core/limits'
import { unique } from '../core/lists'
import { address, bookId, chainId, hex, nodeUrl, parse, webUrl } from '../core/schemas'
import { grouped, quote } from '../core/text'
import { controlSchema } from '../safe/control'
import { safeIdOf } from '../safe/state'

const format = 'shards-team'
const version = 1

/** docs/team.md states these. */
const most = { safes: 200, networks: 100, nodes: 10, tokens: 500, entries: 1000 }

const upTo = <T>(count: number, item: z.ZodMiniType<T>): z.ZodMiniType<T[]> =>
  z.pipe(
    // The length comes first, so that a huge list is refused before its items are read.
    z.array(z.unknown()).check(z.maxLength(count, `must have at most ${grouped(String(count))} items`)),
    z.array(item),
  )

const words = (longest: number): z.ZodMiniType<string> =>
  z
    .string()
    .check(
      z.trim(),
      z.normalize('NFC'),
      z.minLength(1, 'must not be empty'),
      z.maxLength(longest, `must be at most ${longest} characters`),
    )

const link = (url: z.ZodMiniType<string>): z.ZodMiniType<string> =>
  url.check(z.maxLength(limits.urlLength, `must be at most ${limits.urlLength} characters`))

const networkSchema = z.object({
  id: chainId,
  name: words(60),
  shortName: words(60),
  currency: z.object({ name: words(60), symbol: words(60), decimals: z.int().check(z.gte(0), z.lte(36)) }),
  rpcUrls: upTo(most.nodes, link(nodeUrl)),
  explorerUrl: z.optional(link(webUrl)),
  backend: z.enum(['auto', 'gateway', 'service', 'none']),
  serviceUrl: z.optional(link(webUrl)),
})

const teamSchema = z.object({
  signedAt: z.iso.datetime('must be a time such as 2026-01-31T12:00:00Z'),
  safes: upTo(most.safes, z.object({ chainId, safe: address, name: words(1000), control: controlSchema })),
  networks: upTo(most.networks, networkSchema),
  names: upTo(limits.addressBookEntries, z.object({ chainId: bookId, address, name: words(1000) })),
  /** A token's symbol and decimals are read from the chain. */
  tokens: upTo(most.tokens, z.object({ chainId, address })),
  abis: upTo(most.entries, z.object({ chainId, address, abi: z.unknown() })),
  descriptors: upTo(most.entries, z.unknown()),
  signerPage: z.optional(link(webUrl)),
  gatewayUrl: z.optional(link(webUrl)),
})

export type Team = z.infer<typeof teamSchema>
export type TeamNetwork = z.infer<typeof networkSchema>

/** `statement` is the text that `signer` is said to have signed. Nothing has checked that yet. */
export type TeamFile = { team: Team; digest: Hex; statement: string; signer: Address; signature: Hex }

function canonical(_: string, value: unknown): unknown {
  if (typeof value === 'string') return value.normalize('NFC')
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value
}

function assertCoherent({ safes, networks }: Team): void {
  if (safes.length === 0) throw invalid('This team file lists no Safe, so no owner can vouch for it.')
  if (unique(safes.map(safeIdOf)).length < safes.length) throw invalid('This team file lists a Safe twice.')
  if (unique(networks.map(({ id }) => id)).length < networks.length)
    throw invalid('This team file lists a network twice.')
  const idle = networks.find(({ id }) => !safes.some((safe) => safe.chainId === id))
  if (idle) throw invalid(`This team file has the network ${quote(idle.name)}, but no Safe on it.`)
  const stray = safes.find((safe) => !networks.some(({ id }) => id === safe.chainId))
  if (stray)
    throw invalid(`This team file has ${quote(stray.name)} on chain ${stray.chainId}, but not that network.`)
}

/** Checks a team as JSON, and gives the text that its owner signs. */
export function readTeam(json: unknown): Omit<TeamFile, 'signer' | 'signature'> {
  const team = parse(teamSchema, json, 'The team file')
  assertCoherent(team)
  const digest = keccak256(stringToBytes(JSON.stringify(json, canonical)))
  const statement = [
    "I vouch for this Shards team file: its networks, names, tokens and ABIs, and its Safes' owners and modules.",
    '',
    `Safes: ${team.safes.length}`,
    `Time: ${team.signedAt}`,
    `Fingerprint: ${digest}`,
  ].join('\n')
  return { team, digest, statement }
}

export const isTeamFile = (json: unknown): json is Record<string, unknown> =>
  isRecord(json) && json.format === format

/** An ABI or a descriptor may use all the levels that a file of its own has. */
export const parseTeamJson = (text: string): unknown => parseJson(text, limits.nesting + 4)

export function readTeamFile(json: unknown): TeamFile {
  if (!isTeamFile(json))
    throw invalid('This is not a team file. An owner makes one in Shards, under Settings.')
  if (asText(json.version) !== String(version))
    throw invalid(`This team file is of version ${quote(asText(json.version))}. Update Shards to read it.`)
  const signed = parse(z.object({ signer: address, signature: hex }), json, 'The team file')
  return { ...readTeam(json.team), ...signed }
}

export const writeTeamFile = (team: unknown, signer: Address, signature: Hex): string =>
  `${toJson({ format, version, signer, signature, team }, 2)}\n`
