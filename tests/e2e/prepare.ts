import { ownContracts } from '../../sandbox/artifacts'
import { findChromium } from '../../sandbox/findBrowser'
import { installDisplay } from '../support/display'

/** Done once, before the workers could each begin it. */
export default async function prepare() {
  findChromium()
  installDisplay()
  await ownContracts()
}
