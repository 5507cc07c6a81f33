import type { ComponentType } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { AddressBook } from '../addresses/AddressBook'
import { Assets } from '../assets/Assets'
import { Details } from '../details/Details'
import { ConnectDevicePage } from '../devices/ConnectDevicePage'
import { DeviceCallPage } from '../devices/DeviceCallPage'
import { History } from '../history/History'
import { Apps } from '../host/Apps'
import { Limits } from '../limits/Limits'
import { ProveKey } from '../proofs/ProveKey'
import { Basket } from '../queue/Basket'
import { Messages } from '../queue/Messages'
import { Queue } from '../queue/Queue'
import { OpenProposal } from '../share/OpenProposal'
import { TeamFilePage } from '../team/TeamFilePage'
import { Approvals } from '../treasury/Approvals'
import { Builder } from '../treasury/Builder'
import { CreateSafe } from '../treasury/CreateSafe'
import { Payouts } from '../treasury/Payouts'
import { PlanPage } from '../treasury/PlanPage'
import { ReplaceKey } from '../treasury/ReplaceKey'
import { SafeSettings } from '../treasury/SafeSettings'
import { SignAll } from '../treasury/SignAll'
import { Watchdog } from '../watchdog/Watchdog'
import { routes } from './routes'

type Entry<Props> = { path: string; content: ComponentType<Props> }

export const safePages: Entry<{ safe: AddedSafe }>[] = [
  { path: 'assets', content: Assets },
  { path: 'queue', content: Queue },
  { path: 'history', content: History },
  { path: 'messages', content: Messages },
  { path: 'apps', content: Apps },
  { path: 'payouts', content: Payouts },
  { path: 'builder', content: Builder },
  { path: 'allowances', content: Approvals },
  { path: 'limits', content: Limits },
  { path: 'basket', content: Basket },
  { path: 'details', content: Details },
  { path: 'settings', content: SafeSettings },
  { path: 'watchdog', content: Watchdog },
]

export const toolPages: Entry<object>[] = [
  { path: routes.open, content: OpenProposal },
  { path: routes.addressBook, content: AddressBook },
  { path: routes.replaceKey, content: ReplaceKey },
  { path: routes.proveKey, content: ProveKey },
  { path: routes.teamFile, content: TeamFilePage },
  { path: routes.createSafe, content: CreateSafe },
  { path: routes.signAll, content: SignAll },
  { path: routes.deviceCall, content: DeviceCallPage },
  { path: '/devices', content: ConnectDevicePage },
  { path: '/plans', content: PlanPage },
]
