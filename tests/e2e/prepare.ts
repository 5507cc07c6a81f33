import { ownContracts } from '../sandbox/artifacts'
import { installDisplay } from '../sandbox/display'
import { findChromium } from '../sandbox/findBrowser'

/** Done once, before the workers could each begin it. */
export default async function prepare() {
  findChromium()
  installDisplay()
  await ownContracts()
}
