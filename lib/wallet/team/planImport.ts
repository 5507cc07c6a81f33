// What a team file would change here. The preview and the import share it, so that the one cannot differ from the other.
import { type Chain, nodeUrls } from '../../core/chains'
import { rpcPolicy } from '../../core/constants'
import { isKind } from '../../core/errors'
import { allNetworks } from '../../core/schemas'
import { quote } from '../../core/text'
import type { Settings } from '../../domain/settings'
import type { Row } from '../../domain/tables'
import { acceptedOf, networkOffers, type Offer, offer, settingOffers } from '../../domain/team/consents'
import { mergeNames, plainName } from '../../domain/team/mergeNames'
import type { Contact } from '../../formats/addressBook'
import type { TeamFile, TeamNetwork } from '../../formats/teamFile'
import { assertUnaltered } from '../../formats/teamSignature'
import { createNode, type Node, withHostAtFault } from '../../node/node'
import { readTokens } from '../../node/tokens'
import { tokensOf } from '../backends/backendsOf'
import { listContacts } from '../contacts'
import { chainsOf, type Engine, nodeOf, settingsOf } from '../engine'
import { type LibraryRows, newLibraryRows } from '../library/library'
import { type CheckedSafe, verifyOn } from './verifyTeamFile'

type Token = Row<'tokens'>

type Findings = { safes: CheckedSafe[]; tokens: Token[]; tokenOffers: Offer<Token>[] }

/** With no `problem`, the signer is known to own each of the network's Safes. */
export type NetworkPlan = Findings & {
  id: number
  name: string
  offers: Offer<Partial<Chain>>[]
  /** The row with the accepted changes, if there are any. */
  changed?: Chain
  problem?: string
  /** The user has left the network out, which is no failure. */
  isLeftOut?: boolean
}

export type ImportPlan = {
  networks: NetworkPlan[]
  settings: Offer<Partial<Settings>>[]
  names: ReturnType<typeof mergeNames>
  library: LibraryRows
}

/** A watched token is trusted, so one that takes a known token's symbol needs consent. */
async function findTokens(
  engine: Engine,
  node: Node,
  { team }: TeamFile,
  network: string,
): Promise<Omit<Findings, 'safes'>> {
  const { chainId } = node
  const known = tokensOf(engine, chainId)
  const wanted = team.tokens.filter((each) => each.chainId === chainId && !known.includes(each.address))
  const facts = await readTokens(
    node,
    wanted.length > 0 ? [...known, ...wanted.map(({ address }) => address)] : [],
  )
  const found: Omit<Findings, 'safes'> = { tokens: [], tokenOffers: [] }
  for (const { address } of wanted) {
    const token = facts[address]
    if (token?.standard !== 'erc20') continue
    const { symbol, decimals } = token
    const row = { id: `${chainId}:${address}`, chainId, address, symbol, decimals }
    const twin = known.find((each) => plainName(facts[each]?.symbol ?? '') === plainName(symbol))
    const what = `Watch a second token named ${quote(symbol)} on ${network}`
    if (twin) found.tokenOffers.push(offer({ kind: 'name', what, from: twin, to: address }, row))
    else found.tokens.push(row)
  }
  return found
}

/** The user's own node has the first word. One from the file is asked only with consent, and only if theirs is silent. */
async function planNetwork(
  engine: Engine,
  file: TeamFile,
  network: TeamNetwork,
  accepted: ReadonlySet<string>,
): Promise<NetworkPlan> {
  const known = chainsOf(engine).find(({ id }) => id === network.id)
  const offers = networkOffers(network, chainsOf(engine))
  const changes = acceptedOf(offers, accepted)
  const changed: Chain | undefined = changes.length > 0 ? Object.assign({}, known, ...changes) : undefined
  const { id, name } = known ?? network
  const plan = { id, name, offers, changed, safes: [], tokens: [], tokenOffers: [] }
  const open = (chain: Chain): Node =>
    createNode(chain, nodeUrls(chain, settingsOf(engine).nodeKey), rpcPolicy, { checksChain: true })
  const nodes = [
    ...(known?.enabled ? [nodeOf(engine, id)] : known && changed?.enabled ? [open(known)] : []),
    ...(changed?.enabled && changed.rpcUrls !== known?.rpcUrls ? [open(changed)] : []),
  ]
  let problem =
    offers.length > 0
      ? 'It is checked once you accept its network.'
      : 'The file has no node for it. Add the network in the options, and choose the file again.'
  for (const node of nodes)
    try {
      return { ...plan, safes: await verifyOn(node, file), ...(await findTokens(engine, node, file, name)) }
    } catch (error) {
      if (!isKind(error, 'node-unreachable', 'rate-limited')) throw error
      problem = withHostAtFault(error)
    }
  return { ...plan, problem, isLeftOut: nodes.length === 0 }
}

export async function planImport(
  engine: Engine,
  file: TeamFile,
  accepted: ReadonlySet<string>,
): Promise<ImportPlan> {
  const { team } = file
  const networks = await Promise.all(
    team.networks.map((network) => planNetwork(engine, file, network, accepted)),
  )
  if (networks.every(({ problem }) => problem)) await assertUnaltered(file)
  const library = await newLibraryRows(engine, team)
  const named = engine.store.safes.all().filter(({ isFromFile }) => !isFromFile)
  const asContact = ({ chainId, safe, name }: Pick<CheckedSafe, 'chainId' | 'safe' | 'name'>): Contact => ({
    chainId,
    address: safe,
    name,
  })
  const isSafe = (entry: Contact): boolean =>
    team.safes.some(({ chainId, safe }) => chainId === entry.chainId && safe === entry.address)
  const isInTeam = ({ chainId }: Contact): boolean =>
    chainId === allNetworks || networks.some(({ id }) => id === chainId)
  const names = mergeNames(
    [...named.map(asContact), ...(await listContacts(engine))],
    [...team.safes.map(asContact), ...team.names.filter((entry) => isInTeam(entry) && !isSafe(entry))],
    (chainId) => networks.find(({ id }) => id === chainId)?.name ?? `chain ${chainId}`,
  )
  return { networks, settings: settingOffers(team, settingsOf(engine)), names, library }
}
