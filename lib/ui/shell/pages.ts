import {
  Coins,
  FileInput,
  History as HistoryIcon,
  LayoutGrid,
  ListOrdered,
  type LucideIcon,
  MessageSquareText,
  ShieldCheck,
  ShoppingBasket,
} from 'lucide-react'
import type { ComponentType } from 'react'
import type { AddedSafe } from '../../protocol/safes'
import { Assets } from '../assets/Assets'
import { Details } from '../details/Details'
import { History } from '../history/History'
import { Apps } from '../host/Apps'
import { Basket } from '../queue/Basket'
import { Messages } from '../queue/Messages'
import { Queue } from '../queue/Queue'
import { OpenProposal } from '../share/OpenProposal'

/** A page with an icon is listed in the navigation. */
type Entry<Props> = { path: string; title: string; icon?: LucideIcon; content: ComponentType<Props> }

export const safePages: Entry<{ safe: AddedSafe }>[] = [
  { path: 'assets', title: 'Assets', icon: Coins, content: Assets },
  { path: 'queue', title: 'Queue', icon: ListOrdered, content: Queue },
  { path: 'history', title: 'History', icon: HistoryIcon, content: History },
  { path: 'messages', title: 'Messages', icon: MessageSquareText, content: Messages },
  { path: 'apps', title: 'Apps', icon: LayoutGrid, content: Apps },
  { path: 'basket', title: 'Basket', icon: ShoppingBasket, content: Basket },
  { path: 'details', title: 'Safe details', icon: ShieldCheck, content: Details },
]

export const toolPages: Entry<object>[] = [
  { path: '/open', title: 'Open a proposal', icon: FileInput, content: OpenProposal },
]
