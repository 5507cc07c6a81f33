import { Component, type ReactNode } from 'react'
import { messageOf } from '../../core/errors'
import { Failure } from '../kit/Notice'

/** Keeps a fault in one part of a screen from blanking the rest. */
export class Boundary extends Component<{ children: ReactNode }, { error?: string }> {
  state: { error?: string } = {}

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: `Shards could not draw this: ${messageOf(error)}` }
  }

  render(): ReactNode {
    return this.state.error ? <Failure error={this.state.error} /> : this.props.children
  }
}
