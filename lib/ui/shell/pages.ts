import {
  Blocks,
  BookUser,
  Coins,
  FileInput,
  History as HistoryIcon,
  KeyRound,
  LayoutGrid,
  ListOrdered,
  type LucideIcon,
  MessageSquareText,
  Sheet,
  ShieldCheck,
  ShieldOff,
  ShoppingBasket,
  UserCog,
} from 'lucide-react'
import type { ComponentType } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { AddressBook } from '../addresses/AddressBook'
import { Assets } from '../assets/Assets'
import { Details } from '../details/Details'
import { History } from '../history/History'
import { Apps } from '../host/Apps'
import { Basket } from '../queue/Basket'
import { Messages } from '../queue/Messages'
import { Queue } from '../queue/Queue'
import { OpenProposal } from '../share/OpenProposal'
import { Allowances } from '../treasury/Allowances'
import { Builder } from '../treasury/Builder'
import { CreateSafe } from '../treasury/CreateSafe'
import { Payouts } from '../treasury/Payouts'
import { PlanPage } from '../treasury/PlanPage'
import { ReplaceKey } from '../treasury/ReplaceKey'
import { SafeSettings } from '../treasury/SafeSettings'
import { SignAll } from '../treasury/SignAll'
import { routes } from './routes'

/** A page with an icon is listed in the navigation. */
type Entry<Props> = { path: string; title: string; icon?: LucideIcon; content: ComponentType<Props> }

export const safePages: Entry<{ safe: AddedSafe }>[] = [
  { path: 'assets', title: 'Assets', icon: Coins, content: Assets },
  { path: 'queue', title: 'Queue', icon: ListOrdered, content: Queue },
  { path: 'history', title: 'History', icon: HistoryIcon, content: History },
  { path: 'messages', title: 'Messages', icon: MessageSquareText, content: Messages },
  { path: 'apps', title: 'Apps', icon: LayoutGrid, content: Apps },
  { path: 'payouts', title: 'Payouts', icon: Sheet, content: Payouts },
  { path: 'builder', title: 'Builder', icon: Blocks, content: Builder },
  { path: 'allowances', title: 'Allowances', icon: ShieldOff, content: Allowances },

  { path: 'basket', title: 'Basket', icon: ShoppingBasket, content: Basket },
  { path: 'details', title: 'Safe details', icon: ShieldCheck, content: Details },
  { path: 'settings', title: 'Settings', icon: UserCog, content: SafeSettings },
]

export const toolPages: Entry<object>[] = [
  { path: '/open', title: 'Open a proposal', icon: FileInput, content: OpenProposal },
  { path: routes.addressBook, title: 'Address book', icon: BookUser, content: AddressBook },
  { path: '/replace-key', title: 'Replace a key', icon: KeyRound, content: ReplaceKey },
  { path: routes.createSafe, title: 'Create a Safe', content: CreateSafe },
  { path: routes.signAll, title: 'Sign everything', content: SignAll },
  { path: '/plans', title: 'Plan', content: PlanPage },
]
